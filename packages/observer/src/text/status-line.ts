import type { Glance, RecentSpend } from '../reading/glance.js';
import { dollars, duration, figure, plain, UNKNOWN } from './format.js';

const STATES = ['working', 'blocked', 'idle', 'unknown'] as const;

function amountOf({ dollars: cost, tokens, partial }: RecentSpend): string {
  if (cost !== null) return dollars({ cost_usd: cost, unpriced_tokens: Number(partial) });
  return tokens === null ? `$${UNKNOWN}` : `${figure(tokens)} tokens`;
}

/** One line for a status bar. What a collector that is not running last saw is marked as old. */
export function statusLine({ collector, sampleAge, statuses, today, hourly, quota }: Glance): string {
  const state = collector === 'crashed' || collector === 'killed' ? 'dead' : collector;
  if (sampleAge === null) return `observer ${state}, no sample yet`;
  const agents = STATES.map((name) => ({ name, count: statuses?.filter((status) => status === name).length ?? 0 }))
    .filter(({ name, count }) => count > 0 || name === 'working')
    .map(({ name, count }) => `${count} ${name}`);
  const parts = [
    state !== 'running' && `observer ${state}, as of ${duration(sampleAge)} ago`,
    statuses ? agents.join(', ') : `agents ${UNKNOWN}`,
    `${amountOf(today)} today`,
    `${amountOf(hourly)}/h`,
    quota ? `quota ${Math.floor(quota.left_percent)}% left (${quota.name})` : `quota ${UNKNOWN}`,
  ];
  return plain(parts.filter(Boolean).join(' | '));
}
