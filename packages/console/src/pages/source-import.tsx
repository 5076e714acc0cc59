import { type ImportReport, RefusedError } from '@jobcache/observation-schema';
import { importBoards } from '@jobcache/sources';
import type { VNode } from 'preact';
import { inWords, orAgain } from '../forms.js';
import type { Answer, PageRoute, View, Visit } from '../page.js';
import { formatCount, formatList, formatNumber } from '../ui/format.js';
import { Buttons, Card, Field, Form, Heading, Problem, Table } from '../ui/parts.js';

const LINES_SHOWN = 200;
const LABELS = { text: 'The list', url: 'The URL', name: 'The name', company: 'The company' };

function summaryOf({ added, updated, unchanged, refused }: ImportReport): string {
  const parts = [
    `${formatCount(added, 'source')} ${added === 1 ? 'was' : 'were'} added`,
    updated > 0 && `${formatNumber(updated)} changed`,
    unchanged > 0 && `${formatNumber(unchanged)} known already`,
    refused.length > 0 && `${formatCount(refused.length, 'line')} refused`,
  ];
  return `${formatList(parts.filter((part) => part !== false))}.`;
}

function Refusals({ report }: { report: ImportReport }): VNode {
  const { refused } = report;
  return (
    <>
      <p class="notice warn" role="status">
        {summaryOf(report)} Mend those and import the list again: the others are left as they are.
      </p>
      <Card title="Refused lines" aside={refused.length > LINES_SHOWN && `the first ${LINES_SHOWN}`}>
        <Table
          items={refused.slice(0, LINES_SHOWN)}
          columns={[
            { name: 'Line', cell: ({ line, url }) => [<b>Line {line}</b>, <small class="muted">{url}</small>] },
            { name: 'Cause', cell: (refusal) => inWords(refusal, LABELS) },
          ]}
        />
      </Card>
    </>
  );
}

function formView({ typed, problem, report }: { typed?: string; problem?: string; report?: ImportReport } = {}): View {
  const content = (
    <>
      <Heading
        title="Import sources"
        lead="A URL on each line, or a CSV with the columns url, name and company."
        up={['Sources', '/sources']}
      />
      {report && <Refusals report={report} />}
      <Form action="/sources/import" layout="card stack narrow" uploads>
        <Problem>{problem}</Problem>
        <Field label="List">
          {/* A browser drops the first line break, which would shift the line numbers. */}
          <textarea name="text" rows={10}>
            {typed && `\n${typed}`}
          </textarea>
        </Field>
        <Field label="File" hint="instead of the list, up to 4 MiB">
          <input type="file" name="file" />
        </Field>
        <Buttons back="/sources">
          <button type="submit" class="primary">
            Import
          </button>
        </Buttons>
      </Form>
    </>
  );
  return { title: 'Import sources', section: 'sources', content };
}

function importList({ database, form }: Visit): Promise<Answer> {
  const [typed, file] = [String(form.text ?? ''), String(form.file ?? '')];
  return orAgain(
    LABELS,
    (problem) => formView({ typed, problem }),
    async () => {
      if (typed.trim() && file) throw new RefusedError('invalid_request', 'Give a list or a file, but not both');
      const report = await importBoards(database, { text: file || typed });
      if (report.refused.length > 0) return formView({ typed, report });
      const tone = report.added + report.updated > 0 ? 'good' : 'info';
      return { redirect: '/sources', notice: { tone, text: summaryOf(report) } };
    },
  );
}

export const sourceImportPages: PageRoute[] = [
  { method: 'GET', path: '/sources/import', answer: async () => formView() },
  { method: 'POST', path: '/sources/import', answer: importList },
];
