import { effect, signal } from "@preact/signals";

export const notices = signal<string[]>([]);

export function notify(...messages: string[]) {
  notices.value = [...new Set([...notices.peek(), ...messages.map(sentence)])].slice(-4);
}

export function dismiss(message: string) {
  notices.value = notices.value.filter((other) => other !== message);
}

/** The engine's messages begin in lower case, and so may a move or a key, which must stay so. */
export function sentence(message: string): string {
  return message.replace(/^[a-z](?=[a-z]* )/, (first) => first.toUpperCase());
}

export function messageOf(error: unknown): string {
  return sentence(error instanceof Error ? error.message : String(error));
}

/** Lets work run on, and shows its failure unless it was aborted. */
export function attempt(work: Promise<unknown>) {
  work.catch((error: unknown) => {
    if (!(error instanceof DOMException && error.name === "AbortError")) notify(messageOf(error));
  });
}

/** An effect whose work is aborted when a signal changes that it read before its first `await`. */
export function abortableEffect(work: (signal: AbortSignal) => Promise<void>): () => void {
  return effect(() => {
    const controller = new AbortController();
    attempt(work(controller.signal));
    return () => controller.abort();
  });
}
