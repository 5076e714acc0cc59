const DAY_MS = 86_400_000;
/** Every time zone's offset is a multiple of this. */
const QUARTER_HOUR_SECONDS = 900;
const DAY = /^(\d{4})-?(\d\d)-?(\d\d)$/;
const SPAN = /^(\d{1,5})([hdw])$/;
const SPAN_SECONDS: Record<string, number> = { h: 3600, d: 86_400, w: 7 * 86_400 };

export type Period = 'day' | 'week' | 'month';

/** Names the local day, week or month of a time. A week is named by its Monday. An unknown time has no name. */
export function periodNamer(period: Period): (at: number) => string | undefined {
  const names = new Map<number, string | undefined>();
  return (at) => {
    const quarter = Math.floor(at / QUARTER_HOUR_SECONDS);
    if (!names.has(quarter)) {
      const time = new Date(at * 1000);
      const sinceMonday = period === 'week' ? (time.getDay() + 6) % 7 : 0;
      const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000 - sinceMonday * DAY_MS);
      const iso = local.toJSON() as string | null;
      names.set(quarter, iso?.slice(0, (period === 'month' ? 'YYYY-MM' : 'YYYY-MM-DD').length));
    }
    return names.get(quarter);
  };
}

/** The start or end of a local day such as 2026-09-14, or the moment a span such as 7d before `now`. Otherwise NaN. */
export function boundOf(text: string, edge: 'start' | 'end', now: number): number {
  const given = text.trim().toLowerCase();
  const [, count, unit = ''] = SPAN.exec(given) ?? [];
  if (count) return now - Number(count) * (SPAN_SECONDS[unit] ?? NaN);
  const [year = NaN, month = NaN, day = NaN] = DAY.exec(given)?.slice(1).map(Number) ?? [];
  const isDate = new Date(year, month - 1, day).getMonth() === month - 1;
  return isDate ? new Date(year, month - 1, edge === 'end' ? day + 1 : day).getTime() / 1000 : NaN;
}
