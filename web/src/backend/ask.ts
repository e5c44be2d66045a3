import { backend } from "#backend";
import type { Analysis, Exchanges, RefusalDetails, Request } from "./messages";

export class Refusal extends Error {
  constructor(readonly details: RefusalDetails) {
    super(details.message);
  }
}

interface AnswerLine<Result> {
  progress?: Analysis;
  result?: Result;
  error?: RefusalDetails;
}

export async function ask<Type extends keyof Exchanges>(
  type: Type,
  fields: Exchanges[Type][0],
  signal?: AbortSignal,
  onProgress?: (soFar: Analysis) => void,
): Promise<Exchanges[Type][1]> {
  let last: AnswerLine<Exchanges[Type][1]> = {};
  const receive = (line: string) => {
    last = JSON.parse(line) as typeof last;
    if (last.progress && !signal?.aborted) onProgress?.(last.progress);
  };
  await backend.send({ type, ...fields } as Request, receive, signal);
  signal?.throwIfAborted();
  if (last.error) throw new Refusal(last.error);
  if (last.result === undefined) throw new Error("The engine stopped before it had answered.");
  return last.result;
}
