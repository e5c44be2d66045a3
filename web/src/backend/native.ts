/** The engine of `caravan serve`. */

import type { Backend, GameSource } from "./messages";

async function reach(path: string, init?: RequestInit): Promise<Response> {
  const response = await fetch(path, init).catch(() => {
    init?.signal?.throwIfAborted();
    throw new Error("The engine does not answer. Start `caravan serve` again, and reload this page.");
  });
  if (!response.ok) throw new Error(await response.text());
  return response;
}

export const backend: Backend = {
  async send(request, receive, signal) {
    const { body } = await reach("api", { method: "POST", body: JSON.stringify(request), signal });
    const reader = body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let part; (part = await reader?.read()) && !part.done;) {
      const lines = (unfinished + part.value).split("\n");
      unfinished = lines.pop() ?? "";
      lines.forEach(receive);
    }
  },

  async opening() {
    return ((await (await reach("opening")).json()) as { game: GameSource | null }).game;
  },
};
