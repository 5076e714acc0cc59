import { BOARD_ADAPTER_NAMES } from '@jobcache/adapters/boards';
import { RefusedError, type Source } from '@jobcache/observation-schema';
import { addBoard, getSource, listSources, putSource, removeSource, sourceFor } from '@jobcache/sources';
import type { VNode } from 'preact';
import { filledIn, type Labels, orAgain, readDuration, UNIT_MS } from '../forms.js';
import type { Answer, Notice, PageRoute, View, Visit } from '../page.js';
import { formatNumber, shortUrl } from '../ui/format.js';
import { Buttons, Field, Form, Heading, Link, Problem } from '../ui/parts.js';
import { liftedText, nameOf } from './source.js';

type Typed = Record<string, string>;

const PACE = {
  fetch_interval_ms: { label: 'Between requests', unit: 'seconds', min: 0, max: 600, usual: '1' },
  refresh_ms: { label: 'Refresh ads every', unit: 'hours', min: 0.001, max: 8_760, usual: '12' },
  discover_ms: { label: 'List every', unit: 'minutes', min: 0.001, max: 525_600, usual: 'an eighth of the refresh' },
} as const;
type PaceKey = keyof typeof PACE;
const PACE_KEYS = Object.keys(PACE) as PaceKey[];

const LABELS: Labels = {
  url: 'Address',
  'board.url': 'Address',
  name: 'Name',
  company: 'Company',
  adapter: 'Adapter',
  hosts: 'Hosts',
};

function readSettings(typed: Typed): { hosts: string[] } & Partial<Record<PaceKey, number>> {
  const pace = PACE_KEYS.map((key) => [key, readDuration(typed[key], PACE[key].label, PACE[key])]);
  return { ...Object.fromEntries(pace), hosts: typed.hosts?.split(/[\s,;]+/).filter(Boolean) ?? [] };
}

function Settings({ typed, hosts, keys = PACE_KEYS }: { typed: Typed; hosts: string; keys?: PaceKey[] }): VNode {
  return (
    <>
      <Field label="Hosts" hint={hosts}>
        <input name="hosts" value={typed.hosts} />
      </Field>
      <div class="fields wide">
        {keys.map((key) => (
          <Field label={PACE[key].label} hint={PACE[key].unit}>
            <input name={key} type="number" step="any" value={typed[key]} placeholder={PACE[key].usual} />
          </Field>
        ))}
      </div>
    </>
  );
}

function Company({ typed }: { typed: Typed }): VNode {
  return (
    <Field label="Company" hint="optional, for ads that name none">
      <input name="company" value={typed.company} />
    </Field>
  );
}

function addView(typed: Typed = {}, problem?: string): View {
  const content = (
    <>
      <Heading
        title="Add a source"
        lead="Devices list it, read its ads and keep them current."
        up={['Sources', '/sources']}
      />
      <Form action="/sources/new" layout="card stack narrow">
        <Problem>{problem}</Problem>
        <Field label="Address" hint="a careers page, a job board or one of its ads, a sitemap or a home page">
          <input name="url" required inputMode="url" value={typed.url} />
        </Field>
        <div class="fields wide">
          <Field label="Name" hint="optional">
            <input name="name" value={typed.name} />
          </Field>
          <Company typed={typed} />
        </div>
        <details open={['adapter', 'hosts', ...PACE_KEYS].some((key) => typed[key])}>
          <summary>Adapter, hosts and pace</summary>
          <div class="stack">
            <Field label="Adapter" hint="recognised from the address if left empty">
              <input name="adapter" list="adapters" value={typed.adapter} />
            </Field>
            <datalist id="adapters">
              {BOARD_ADAPTER_NAMES.map((name) => (
                <option value={name} />
              ))}
            </datalist>
            <Settings typed={typed} hosts="others that its ads may be on" />
          </div>
        </details>
        <Buttons back="/sources">
          <button type="submit" class="primary">
            Add source
          </button>
        </Buttons>
      </Form>
    </>
  );
  return { title: 'Add a source', section: 'sources', content };
}

function add({ database, form }: Visit): Promise<Answer> {
  const typed = filledIn(form);
  const { url = '', name, adapter, company } = typed;
  return orAgain(
    LABELS,
    (problem) => addView(typed, problem),
    async () => {
      const request = { url, name, adapter, company, ...readSettings(typed) };
      // Adding a board or a name again would replace that source's settings, which nobody expects of this form.
      const [wanted, sources] = [sourceFor(request), await listSources(database)];
      const known = sources.find(({ board }) => board?.url === wanted.board.url);
      if (known) {
        const text = `${nameOf(known)} is a source already. Nothing changed.`;
        return { redirect: `/sources/${known.source_id}`, notice: { tone: 'info', text } };
      }
      if (sources.some((other) => other.name === wanted.name)) {
        throw new RefusedError('invalid_request', `Another source is named ${nameOf(wanted)}. Choose another name.`);
      }
      const source = await addBoard(database, request);
      const text = `${nameOf(source)} was added, to be read with the adapter ${wanted.board.adapter.name}.`;
      const notice: Notice = BOARD_ADAPTER_NAMES.some((name) => name === wanted.board.adapter.name)
        ? { tone: 'good', text }
        : { tone: 'warn', text: `${text} No such adapter is built in, so a device has to bring it.` };
      return { redirect: `/sources/${source.source_id}`, notice };
    },
  );
}

function typedOf(source: Source): Typed {
  const pace = PACE_KEYS.flatMap((key) =>
    source[key] === undefined ? [] : [[key, String(source[key] / UNIT_MS[PACE[key].unit])]],
  );
  return {
    ...Object.fromEntries(pace),
    url: source.board?.url ?? '',
    company: source.company ?? '',
    hosts: source.hosts.join(', '),
  };
}

function changeView(source: Source, typed: Typed, problem?: string): View {
  const back = `/sources/${source.source_id}`;
  const content = (
    <>
      <Heading title="Change the source" up={[shortUrl(source.name), back]} />
      <Form action={`${back}/change`} layout="card stack narrow">
        <Problem>{problem}</Problem>
        {source.board && (
          <Field label="Address" hint={`of the listing, as the adapter ${source.board.adapter.name} reads it`}>
            <input name="url" required inputMode="url" value={typed.url} />
          </Field>
        )}
        {source.board && <Company typed={typed} />}
        <Settings
          typed={typed}
          hosts="those that its ads may be on"
          keys={PACE_KEYS.filter((key) => source.board || key !== 'discover_ms')}
        />
        <Buttons back={back}>
          <button type="submit" class="primary">
            Save changes
          </button>
        </Buttons>
      </Form>
    </>
  );
  return { title: 'Change the source', section: 'sources', content };
}

async function change({ database, params, form }: Visit): Promise<Answer> {
  const source = await getSource(database, params.id ?? '');
  const typed = filledIn(form);
  const redirect = `/sources/${source.source_id}`;
  return orAgain(
    LABELS,
    (problem) => changeView(source, typed, problem),
    async () => {
      const before = typedOf(source);
      if (['url', 'company', 'hosts', ...PACE_KEYS].every((key) => (typed[key] ?? '') === (before[key] ?? ''))) {
        return {
          redirect,
          notice: { tone: 'info', text: `${nameOf(source)} had these settings already. Nothing changed.` },
        };
      }
      const board = source.board && { ...source.board, url: typed.url ?? '' };
      await putSource(database, { ...source, ...readSettings(typed), company: typed.company, board });
      const lifted = source.health.holds.length > 0 ? ` ${liftedText(source)}` : '';
      return { redirect, notice: { tone: 'good', text: `The settings of ${nameOf(source)} were saved.${lifted}` } };
    },
  );
}

async function askToRemove({ database, params }: Visit): Promise<View> {
  const { source_id, name, board, health } = await getSource(database, params.id ?? '');
  const back = `/sources/${source_id}`;
  const content = (
    <>
      <Heading title="Remove the source" up={[shortUrl(name), back]} />
      <Form action={`${back}/remove`} layout="card stack narrow">
        <ul>
          <li>Its settings are forgotten, and none of its tasks runs again.</li>
          <li>
            Its ads{board && ` (${formatNumber(health.ads_listed)} listed)`} stay in the cache, but are no longer
            refreshed, and expire after 60 days.
          </li>
          <li>
            To stop it for a while, <Link to={back}>pause it</Link> instead.
          </li>
        </ul>
        <Buttons back={back}>
          <button type="submit" class="danger">
            Remove source
          </button>
        </Buttons>
      </Form>
    </>
  );
  return { title: 'Remove the source', section: 'sources', content };
}

async function remove({ database, params }: Visit): Promise<Answer> {
  const source = await removeSource(database, params.id ?? '');
  return {
    redirect: '/sources',
    notice: { tone: 'good', text: `${nameOf(source)} was removed. Its ads stay in the cache.` },
  };
}

export const sourceFormPages: PageRoute[] = [
  { method: 'GET', path: '/sources/new', answer: async ({ query }) => addView(filledIn(query)) },
  { method: 'POST', path: '/sources/new', answer: add },
  {
    method: 'GET',
    path: '/sources/:id/change',
    answer: ({ database, params }) =>
      getSource(database, params.id ?? '').then((source) => changeView(source, typedOf(source))),
  },
  { method: 'POST', path: '/sources/:id/change', answer: change },
  { method: 'GET', path: '/sources/:id/remove', answer: askToRemove },
  { method: 'POST', path: '/sources/:id/remove', answer: remove },
];
