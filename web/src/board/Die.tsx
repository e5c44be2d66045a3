/** By face, the places of the pips in a grid of three by three. */
const PIPS = [[4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export function Die({ face }: { face: number }) {
  return (
    <svg class="die" viewBox="0 0 40 40" role="img" aria-label={`Roll ${face}`}>
      <rect x="1" y="1" width="38" height="38" rx="8" />
      {PIPS[face - 1]?.map((at) => (
        <circle cx={10.5 + 9.5 * (at % 3)} cy={10.5 + 9.5 * Math.floor(at / 3)} r="3.6" />
      ))}
    </svg>
  );
}
