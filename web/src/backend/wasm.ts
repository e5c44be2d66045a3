/** The engine in WebAssembly. One worker thinks, so that the other can always answer about the rules. */

import wasmUrl from "../../../bindings/wasm/dist/engine_bg.wasm?url";
import { notify } from "../state/notices";
import type { Backend, Game, GameSource, Request } from "./messages";
import { WorkerQueue, type Network } from "./worker-queue";

const THINKING = ["search", "review", "practice", "solve"];
const WITH_NETWORK = ["search", "review", "rules"];

async function download(url: string): Promise<ArrayBuffer> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

// A plain host may not know the type that streaming compilation asks for.
const module = download(wasmUrl).then((bytes) => WebAssembly.compile(bytes));
const [rules, thinker] = [new WorkerQueue(module, false), new WorkerQueue(module, true)];
const offline = module.then(async () => {
  await navigator.serviceWorker.register("offline.js");
  return (await navigator.serviceWorker.ready).active;
});
// Only a secure origin has service workers. Elsewhere the page still works while it is open.
offline.catch(() => undefined);

const networks = new Map<string, Promise<Network | undefined>>();

async function fetchNetwork(game: GameSource): Promise<Network | undefined> {
  const answer: { result?: Game } = {};
  await rules.run({ type: "game", game }, (line) => void Object.assign(answer, JSON.parse(line)));
  const name = answer.result?.network;
  return name ? { name, bytes: await download(`networks/${name}.net`) } : undefined;
}

function networkOf(request: Request): Promise<Network | undefined> | undefined {
  const game = "at" in request ? request.at.game : "game" in request ? request.game : undefined;
  if (!game || !WITH_NETWORK.includes(request.type)) return undefined;
  const key = JSON.stringify(game);
  const without = () => {
    notify("This game's network could not be fetched, so the engine is weaker until the page is reloaded.");
    return undefined;
  };
  if (!networks.has(key)) networks.set(key, fetchNetwork(game).catch(without));
  return networks.get(key);
}

let keepsNetworks = false;

export const backend: Backend = {
  async send(request, receive, signal) {
    const queue = THINKING.includes(request.type) ? thinker : rules;
    await queue.run(request, receive, signal, await networkOf(request));
    if (request.type === "search" && !keepsNetworks) {
      keepsNetworks = true;
      offline.then((worker) => worker?.postMessage("keep the networks")).catch(() => undefined);
    }
  },

  opening: () => Promise.resolve(null),
};
