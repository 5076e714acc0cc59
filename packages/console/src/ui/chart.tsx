/* Charts are SVG that stretches to its box, with the labels in HTML so that they keep their size on a phone. */
import type { VNode } from 'preact';

const HEIGHT = 100;
const BAR_GAP = 0.14;
/** In chart units, so that one conflict among thousands still shows. */
const MIN_BAR = 1;
const ROUND_STEPS = [1, 2, 3, 4, 6, 8, 10];

export interface Series {
  name: string;
  /** The CSS class that colours it. */
  color: string;
  values: (number | null)[];
}

interface ChartProps {
  name: string;
  kind: 'bars' | 'line';
  /** One for each value. */
  labels: string[];
  series: Series[];
  format(value: number): string;
  top?: number;
}

/** A round number whose half is whole. */
function roundTop(highest: number): number {
  const half = Math.max(highest / 2, 1);
  const unit = 10 ** Math.floor(Math.log10(half));
  return 2 * unit * (ROUND_STEPS.find((step) => step * unit >= half) ?? 1);
}

const sumAt = (series: readonly Series[], index: number): number =>
  series.reduce((sum, { values }) => sum + (values[index] ?? 0), 0);

function Bars({ series, scale }: { series: Series[]; scale(value: number): number }): VNode[] {
  return series.map(({ color, values }, layer) => {
    const bars = values.map((value, index) => {
      if (!value) return '';
      const base = HEIGHT - scale(sumAt(series.slice(0, layer), index));
      return `M${index + BAR_GAP} ${base}h${1 - 2 * BAR_GAP}v${-Math.max(scale(value), MIN_BAR)}H${index + BAR_GAP}z`;
    });
    return <path class={`bar ${color}`} d={bars.join('')} />;
  });
}

/** A step without a value breaks the line. */
function Lines({ series, scale }: { series: Series[]; scale(value: number): number }): VNode[] {
  return series.map(({ color, values }) => {
    const runs: [x: number, y: number][][] = [];
    values.forEach((value, index) => {
      if (value === null) return;
      if ((values[index - 1] ?? null) === null) runs.push([]);
      runs.at(-1)?.push([index + 0.5, HEIGHT - scale(value)]);
    });
    const ends = runs.flatMap((run) => run.slice(-1));
    return (
      <g class={color}>
        <path class="area" d={runs.map((run) => `M${run[0]?.[0]} ${HEIGHT}L${run.join('L')}V${HEIGHT}z`).join('')} />
        <path class="line" d={runs.map((run) => `M${run.join('L')}`).join('')} />
        <path class="line dots" d={ends.map((point) => `M${point}h0`).join('')} />
      </g>
    );
  });
}

export function Chart({ name, kind, labels, series, format, ...given }: ChartProps): VNode {
  const top = given.top ?? roundTop(Math.max(...labels.map((_, index) => sumAt(series, index))));
  const scale = (value: number): number => Math.round((value / top) * HEIGHT * 10) / 10;
  const readings = labels.map((label, index) => {
    const parts = series.flatMap(({ name: part, values }) => {
      const value = values[index] ?? null;
      return value === null || (kind === 'bars' && value === 0) ? [] : `${part} ${value > 1 ? value : format(value)}`;
    });
    return parts.length > 0 ? `${label} UTC: ${parts.join(', ')}` : '';
  });
  const Marks = kind === 'bars' ? Bars : Lines;
  return (
    <figure class="chart">
      <div class="scale" aria-hidden="true">
        {[top, top / 2, 0].map((value) => (
          <span>{format(value)}</span>
        ))}
      </div>
      <svg viewBox={`0 0 ${labels.length} ${HEIGHT}`} preserveAspectRatio="none" role="img" aria-label={name}>
        <path class="grid" d={[0, HEIGHT / 2, HEIGHT].map((y) => `M0 ${y}H${labels.length}`).join('')} />
        <Marks series={series} scale={scale} />
        {readings.map(
          (reading, index) =>
            reading && (
              <rect class="reading" x={index} width="1" height={HEIGHT}>
                <title>{reading}</title>
              </rect>
            ),
        )}
      </svg>
      <div class="axis" aria-hidden="true">
        {[labels[0], labels[labels.length >> 1], 'now'].map((label) => (
          <span>{label}</span>
        ))}
      </div>
    </figure>
  );
}

/** A share from 0 to 1, beside the text that states it. */
export function Meter({ share, color }: { share: number; color: string }): VNode {
  return (
    <svg class={`meter ${color}`} aria-hidden="true">
      <rect width={`${(share * 100).toFixed(1)}%`} height="100%" rx="3" />
    </svg>
  );
}
