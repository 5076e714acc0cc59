import type { Database } from '@jobcache/database';
import { readVitals, type Vitals } from '@jobcache/monitoring';
import { OUTCOMES, SECOND, SOURCE_STATES, type Source } from '@jobcache/observation-schema';
import { listSources } from '@jobcache/sources';
import { onCommit } from '@jobcache/submit';
import type { FastifyInstance } from 'fastify';
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from 'prom-client';

const REQUEST_SECONDS = [0.001, 0.005, 0.025, 0.1, 0.25, 1, 5, 30];
const COMMIT_SIZES = [1, 5, 25, 100, 250, 500];

const GAUGES: [name: string, help: string, read: (vitals: Vitals) => number | null][] = [
  ['ads', 'Ads in the cache; an estimate if there are many', ({ ads }) => ads.value],
  ['tasks_due', 'Tasks that wait for a device; an estimate if there are many', ({ backlog }) => backlog.value],
  ['tasks_parked', 'Tasks that wait for an operator, up to a bound', ({ parked_tasks }) => parked_tasks.value],
  ['disputes_open', 'Disputes that wait for a verifier, up to a bound', ({ open_disputes }) => open_disputes.value],
  ['ads_fresh_ratio', 'The share of sampled ads, closed ones aside, seen in 12 hours', (vitals) => vitals.fresh_share],
];

/** One for the process however many brokers it runs, and started by the first scrape, as it sets timers. */
let processMetrics: Registry | undefined;

/** Only the sources that need an operator get a series of their own, as there may be many thousands. */
function addSourceMetrics(registry: Registry, sources: readonly Source[]): void {
  const registers = [registry];
  const counts = new Gauge({
    name: 'jobcache_sources',
    help: 'Sources by their health',
    labelNames: ['state'],
    registers,
  });
  const troubled = new Gauge({
    name: 'jobcache_source_trouble',
    help: '1 for each source that is failing or held',
    labelNames: ['source_id', 'state', 'cause'],
    registers,
  });
  for (const state of SOURCE_STATES)
    counts.set({ state }, sources.filter(({ health }) => health.state === state).length);
  for (const {
    source_id,
    health: { state, cause_code },
  } of sources) {
    if (state === 'failing' || state === 'held') troubled.set({ source_id, state, cause: cause_code ?? '' }, 1);
  }
}

/** The cache's own figures, read anew for each scrape. Without the database they are left out, not zero. */
async function cacheMetrics(database: Database): Promise<Registry> {
  const registry = new Registry();
  const set = (name: string, help: string, value: number | null): void => {
    if (value !== null) new Gauge({ name: `jobcache_${name}`, help, registers: [registry] }).set(value);
  };
  const [vitals, sources] = await Promise.all([readVitals(database), listSources(database)]).catch(() => []);
  if (sources) addSourceMetrics(registry, sources);
  set('database_up', 'Whether the database answered this scrape', vitals ? 1 : 0);
  for (const [name, help, read] of GAUGES) set(name, help, vitals ? read(vitals) : null);
  return registry;
}

declare module 'fastify' {
  interface FastifyInstance {
    /** All metrics, in Prometheus's text format. */
    scrape(): Promise<string>;
  }
}

/** Counts this broker's requests and commits. Labels are route patterns and codes, never a caller's text. */
export function addMetrics(app: FastifyInstance, database: Database): void {
  const own = new Registry();
  const registers = [own];
  const requests = new Histogram({
    name: 'jobcache_http_request_duration_seconds',
    help: 'How long requests took',
    labelNames: ['method', 'route', 'status'],
    buckets: REQUEST_SECONDS,
    registers,
  });
  const accepted = new Counter({
    name: 'jobcache_observations_total',
    help: 'Observations that this broker accepted',
    labelNames: ['outcome'],
    registers,
  });
  const refused = new Counter({
    name: 'jobcache_observations_refused_total',
    help: 'Observations that this broker refused',
    labelNames: ['code'],
    registers,
  });
  const commits = new Histogram({
    name: 'jobcache_commit_observations',
    help: 'How many Observations shared a transaction',
    buckets: COMMIT_SIZES,
    registers,
  });
  new Counter({
    name: 'jobcache_database_retries_total',
    help: 'Transactions and statements that ran again after contention or a lost connection',
    registers,
    collect() {
      this.reset();
      this.inc(database.retries());
    },
  });

  app.addHook('onResponse', ({ method, routeOptions }, { statusCode, elapsedTime }, done) => {
    requests.observe({ method, route: routeOptions.url ?? 'unknown', status: statusCode }, elapsedTime / SECOND);
    done();
  });
  const outcomes = OUTCOMES.filter((outcome) => outcome !== 'repeated');
  for (const outcome of outcomes) accepted.inc({ outcome }, 0);
  const stop = onCommit(database, (results) => {
    commits.observe(results.length);
    for (const outcome of outcomes) {
      accepted.inc({ outcome }, results.filter((result) => 'outcome' in result && result.outcome === outcome).length);
    }
    for (const result of results) if (result.status === 'refused') refused.inc({ code: result.error.code });
  });
  app.addHook('onClose', async () => stop());

  app.decorate('scrape', async () => {
    if (!processMetrics) {
      processMetrics = new Registry();
      collectDefaultMetrics({ register: processMetrics });
    }
    return Registry.merge([own, await cacheMetrics(database), processMetrics]).metrics();
  });
}
