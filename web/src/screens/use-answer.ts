import { useEffect, useState } from "preact/hooks";

/** The outcome of the latest request to finish. A change of `key` aborts the last, and asks again after `delay`. */
export function useAnswer<Result>(key: unknown, request: (signal: AbortSignal) => Promise<Result> | null, delay = 0) {
  const [answer, setAnswer] = useState<{ key?: unknown; result?: Result; error?: unknown }>({});
  useEffect(() => {
    const controller = new AbortController();
    const settle = (outcome: typeof answer) => controller.signal.aborted || setAnswer({ key, ...outcome });
    const timer = setTimeout(() => {
      const asked = request(controller.signal);
      if (asked)
        asked.then(
          (result) => settle({ result }),
          (error: unknown) => settle({ error }),
        );
      else settle({});
    }, delay);
    return () => {
      clearTimeout(timer);
      controller.abort();
    };
  }, [key]);
  return { result: answer.result, error: answer.error, isCurrent: answer.key === key };
}
