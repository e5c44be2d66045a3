// Measures the WebAssembly package beside the native program, in alternating turns.
// Usage: node scripts/wasm_bench.js CARAVAN [FOLDER_OF_FAIRY_STOCKFISH_WASM]

import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { resolve } from "node:path";

const ROUNDS = 5;
const POSITIONS = readFileSync(`${import.meta.dirname}/../src/cli/bench.txt`, "utf8")
  .trim()
  .split("\n")
  .map((line) => /(\S+) (\S+) (.*)/.exec(line).slice(1));

/** What `caravan bench` counts. Time is in milliseconds. */
export async function bench({ Analyser, Board, Variant }, depth, positions = POSITIONS) {
  const [analyser, total] = [new Analyser(), { nodes: 0, time: 0 }];
  for (const [game, ownDepth, fen] of positions) {
    analyser.clear();
    const { nodes, time } = await analyser.analyse(new Board(Variant.named(game), fen), {
      depth: depth ?? Number(ownDepth),
    });
    total.nodes += nodes;
    total.time += time;
  }
  analyser.free();
  return total;
}

/** Gives what measures the peer's nodes a millisecond in some positions, with its classical evaluation. */
async function startPeer(folder) {
  const engine = await createRequire(import.meta.url)(resolve(folder, "stockfish.js"))({
    wasmBinary: readFileSync(`${folder}/stockfish.wasm`),
  });
  let [last, finish] = ["", () => {}];
  engine.addMessageListener((line) =>
    line.startsWith("bestmove") ? finish(last) : line.includes(" nps ") && (last = line),
  );
  engine.FS.writeFile("/peer.ini", readFileSync(`${import.meta.dirname}/peers/fairy-stockfish.ini`));
  return async (positions) => {
    const total = { nodes: 0, time: 0 };
    for (const [game, , fen] of positions) {
      const answer = new Promise((done) => (finish = done));
      const options = ["Use NNUE value false", "VariantPath value /peer.ini", `UCI_Variant value ${game}`];
      for (const line of [
        ...options.map((option) => `setoption name ${option}`),
        `position fen ${fen}`,
        "go nodes 100000",
      ])
        engine.postMessage(line);
      const info = await answer;
      for (const key of ["nodes", "time"]) total[key] += Number(new RegExp(` ${key} (\\d+)`).exec(info)[1]);
    }
    return total.nodes / total.time;
  };
}

async function report(label, ratio) {
  const ratios = [];
  while (ratios.length < ROUNDS) ratios.push(await ratio());
  console.log(`${label}: ${ratios.sort((a, b) => a - b)[ROUNDS >> 1].toFixed(2)}`);
}

if (process.argv[1] === import.meta.filename) {
  const [program, peerFolder] = process.argv.slice(2);
  const caravan = await import("../bindings/wasm/dist/index.js");
  await caravan.init();
  await report("Speed against the native program", async () => {
    const [, nodes, speed] = /^(\d+) nodes (\d+) nps/m.exec(execFileSync(program, ["bench"], { encoding: "utf8" }));
    const own = await bench(caravan);
    if (own.nodes !== Number(nodes)) throw new Error(`${own.nodes} nodes, against ${nodes}`);
    return (1000 * own.nodes) / own.time / speed;
  });
  const peer = peerFolder && (await startPeer(peerFolder));
  for (const game of peer ? ["modern-kamil", "chess"] : []) {
    const positions = POSITIONS.filter((position) => position[0] === game);
    await report(`Speed against the peer in ${game}`, async () => {
      const own = await bench(caravan, undefined, positions);
      return own.nodes / own.time / (await peer(positions));
    });
  }
  process.exit();
}
