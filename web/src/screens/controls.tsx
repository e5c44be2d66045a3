/** Controls that several panels have. */

import { useSignal } from "@preact/signals";
import { attempt, messageOf } from "../state/notices";

interface SelectProps<Value> {
  label: string;
  value: Value;
  options: [Value, string][];
  onChange: (value: Value) => void;
}

export function Select<Value>({ label, value, options, onChange }: SelectProps<Value>) {
  const chosen = options.findIndex((option) => JSON.stringify(option[0]) === JSON.stringify(value));
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={chosen}
        onChange={({ currentTarget }) => {
          const option = options[currentTarget.selectedIndex];
          if (option) onChange(option[0]);
        }}
      >
        {options.map((option, at) => (
          <option value={at}>{option[1]}</option>
        ))}
      </select>
    </label>
  );
}

export function MoveBox({ onMove }: { onMove?: (move: string) => Promise<void> }) {
  const [text, refusal] = [useSignal(""), useSignal("")];
  const submit = (event: Event) => {
    event.preventDefault();
    refusal.value = onMove ? "" : "It is not your move.";
    onMove?.(text.value).then(
      () => (text.value = ""),
      (error: unknown) => (refusal.value = messageOf(error)),
    );
  };
  return (
    <form class="move-box" onSubmit={submit}>
      <input
        aria-label="Type a move"
        placeholder="Type a move, such as Nf3 or g1f3"
        autocapitalize="off"
        autocomplete="off"
        spellcheck={false}
        required
        value={text}
        onInput={(event) => (text.value = event.currentTarget.value)}
      />
      {refusal.value && (
        <p class="error" role="alert">
          {refusal}
        </p>
      )}
    </form>
  );
}

export function CopyButton({ label, text }: { label: string; text: () => Promise<string> }) {
  const isCopied = useSignal(false);
  const copy = async () => {
    const copied = await text();
    try {
      await navigator.clipboard.writeText(copied);
      isCopied.value = true;
      setTimeout(() => (isCopied.value = false), 1500);
    } catch {
      // Only a secure origin has the clipboard.
      prompt("Copy this:", copied);
    }
  };
  return <button onClick={() => attempt(copy())}>{isCopied.value ? "Copied" : label}</button>;
}
