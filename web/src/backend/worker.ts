import { Service, initSync } from "../../../bindings/wasm/dist/engine.js";
import type { WorkerJob, WorkerReply } from "./worker-queue";

let service: Service | undefined;
const reply = (message: WorkerReply) => postMessage(message);

onmessage = ({ data: { module, network, request } }: MessageEvent<WorkerJob>) => {
  try {
    if (module) initSync({ module });
    service ??= new Service();
    if (network) service.addNetwork(new Uint8Array(network));
    reply({ line: service.answer(request, (line) => reply({ line, isLast: false })), isLast: true });
  } catch (error) {
    reply({ crash: String(error) });
  }
};
