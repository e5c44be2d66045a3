export type Rows = (string | null)[][];

/** Each arrow is the squares that it passes, and the first is the strongest. One square gets a ring. */
export function Arrows({ rows, arrows }: { rows: Rows; arrows: string[][] }) {
  const centre = (square: string): [number, number] => {
    const row = rows.findIndex((squares) => squares.includes(square));
    return [(rows[row]?.indexOf(square) ?? 0) + 0.5, row + 0.5];
  };
  const draw = (squares: string[]) => {
    const points = squares.map(centre);
    const [tip, before] = [points.at(-1), points.at(-2)];
    if (!tip) return null;
    if (!before || String(before) === String(tip)) return <circle cx={tip[0]} cy={tip[1]} r={0.42} />;
    const angle = Math.atan2(tip[1] - before[1], tip[0] - before[0]);
    const neck = [tip[0] - 0.36 * Math.cos(angle), tip[1] - 0.36 * Math.sin(angle)];
    return (
      <>
        <polyline points={[...points.slice(0, -1), neck].join(" ")} />
        <path d="M0 0L-.42 .26V-.26z" transform={`translate(${tip.join(" ")}) rotate(${(angle * 180) / Math.PI})`} />
      </>
    );
  };
  return (
    <svg class="arrows" viewBox={`0 0 ${rows[0]?.length ?? 0} ${rows.length}`} aria-hidden="true">
      {arrows.map((squares, rank) => (
        <g opacity={rank ? 0.35 : 0.75}>{draw(squares)}</g>
      ))}
    </svg>
  );
}
