import { tokenSumOf } from '@jobcache/native-logs';
import { type Agent, type Bin, HOUR_SECONDS, type Metrics, type Store } from '@jobcache/observer-store';
import { type QuotaLeft, quotaLeftOf } from '../jobs/alerts.js';
import { addMetrics, hourOf, QUARTER_SECONDS, spendOf } from '../metrics.js';
import { type Health, healthOf } from './status.js';

export interface RecentSpend {
  /** Null where nothing has a known price. */
  dollars: number | null;
  /** Null where no log was read. */
  tokens: number | null;
  /** Some tokens have no price. */
  partial: boolean;
}

/** What a status bar shows. */
export interface Glance {
  collector: Health['collector_state'];
  sampleAge: number | null;
  /** Absent while Herdr gives no roster. */
  statuses: Agent['status'][] | undefined;
  today: RecentSpend;
  hourly: RecentSpend;
  quota: QuotaLeft | undefined;
}

/** Spend from `since` on, a multiple of a quarter hour, divided by `hours`. A bin's cost says how its hour is shared. */
function spendSince(bins: Bin[], since: number, hours: number, wasRead: boolean): RecentSpend {
  const sum: Metrics = {};
  for (const { at, metrics, quarter_cost_usd: quarters = [] } of bins.filter((bin) => bin.at >= hourOf(since))) {
    const before = quarters.slice(0, Math.max(since - at, 0) / QUARTER_SECONDS).reduce((all, part) => all + part, 0);
    addMetrics(sum, { ...metrics, cost_usd: Math.max((metrics.cost_usd ?? 0) - before, 0) });
  }
  const { tokens, cost_usd, unpriced_tokens } = spendOf(sum, wasRead);
  return {
    dollars: cost_usd && cost_usd / hours,
    tokens: tokens && tokenSumOf(tokens) / hours,
    partial: unpriced_tokens > 0,
  };
}

/** Today is the local day. The rate is that of the last hour, or of the time since the start if that is shorter. */
export function glanceOf(store: Store, now: number): Glance {
  const midnight = new Date(now * 1000).setHours(0, 0, 0, 0) / 1000;
  const hourAgo = Math.floor((now - HOUR_SECONDS) / QUARTER_SECONDS) * QUARTER_SECONDS;
  return store.read(() => {
    const current = store.get('current');
    const bins = Array.from(store.rows('bins', hourOf(Math.min(midnight, hourAgo))), (row) => row.value);
    const wasRead = current?.agents.some(({ log_coverage }) => log_coverage?.length === 0) ?? false;
    const watched = now - Math.max(hourAgo, store.get('config')?.started_at ?? hourAgo);
    return {
      collector: healthOf(store).collector_state,
      sampleAge: current ? Math.max(now - current.at, 0) : null,
      statuses: current?.healthy ? current.agents.map(({ status }) => status) : undefined,
      today: spendSince(bins, midnight, 1, wasRead),
      hourly: spendSince(bins, hourAgo, Math.max(watched, QUARTER_SECONDS) / HOUR_SECONDS, wasRead),
      quota: quotaLeftOf(current ?? {}, now)[0],
    };
  });
}
