import type { Request } from "./messages";

export interface Network {
  name: string;
  bytes: ArrayBuffer;
}

export interface WorkerJob {
  module?: WebAssembly.Module;
  network?: ArrayBuffer;
  request: string;
}

export type WorkerReply = { line: string; isLast: boolean } | { crash: string };

/** Gives a worker one request at a time. Without shared memory, only ending the worker stops a search. */
export class WorkerQueue {
  private current: { worker: Worker; networks: Set<string> } | undefined;
  private idle: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly module: Promise<WebAssembly.Module>,
    private readonly isInterrupted: boolean,
  ) {}

  run(request: Request, receive: (line: string) => void, signal?: AbortSignal, network?: Network): Promise<void> {
    const done = this.idle.then(async () => {
      const module = await this.module;
      signal?.throwIfAborted();
      const job: WorkerJob = { request: JSON.stringify(request), module: this.current ? undefined : module };
      const { worker, networks } = (this.current ??= {
        worker: new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }),
        networks: new Set(),
      });
      if (network && !networks.has(network.name)) {
        networks.add(network.name);
        job.network = network.bytes;
      }
      try {
        await answer(worker, job, receive, this.isInterrupted ? signal : undefined);
      } catch (error) {
        worker.terminate();
        this.current = undefined;
        throw error;
      }
    });
    this.idle = done.catch(() => undefined);
    return done;
  }
}

function answer(worker: Worker, job: WorkerJob, receive: (line: string) => void, signal?: AbortSignal) {
  return new Promise<void>((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason as Error));
    worker.onerror = () => reject(new Error("The engine could not be started in this browser."));
    worker.onmessage = ({ data }: MessageEvent<WorkerReply>) => {
      if ("crash" in data) return reject(new Error(`The engine has failed: ${data.crash}`));
      receive(data.line);
      if (data.isLast) resolve();
    };
    worker.postMessage(job);
  });
}
