import type { Adapter } from '../adapter.js';
import { type Posting, postingFragment } from '../fragment.js';
import { feedEntry, listingOf } from '../listing.js';
import { childNamed, childrenNamed, childText, type XmlElement } from '../markup/xml.js';
import { xmlOf } from '../responses.js';
import { feedAdapter, idOf } from './ats.js';

function postingOf(position: XmlElement): Posting {
  const sections = childrenNamed(childNamed(position, 'jobdescriptions'), 'jobdescription');
  const offices = [position, childNamed(position, 'additionaloffices')].flatMap((parent) =>
    childrenNamed(parent, 'office'),
  );
  const schedule = childText(position, 'schedule');
  const pay = childNamed(position, 'salaryinformation');
  return {
    title: childText(position, 'name'),
    company: childText(position, 'subcompany'),
    description: sections
      .filter((section) => childText(section, 'value'))
      .flatMap((section) => [childText(section, 'name'), childText(section, 'value')]),
    department: childText(position, 'department'),
    locations: offices.map(({ text }) => ({ text })),
    employment_types: [
      childText(position, 'employmenttype'),
      schedule === 'full-or-part-time' ? 'full-time, part-time' : schedule,
    ],
    salary: {
      from: 'salaryInformation',
      min: childText(pay, 'min'),
      max: childText(pay, 'max'),
      currency: childText(pay, 'currencycode'),
      period: childText(pay, 'type'),
    },
    date_posted: childText(position, 'createdat'),
  };
}

export const personio: Adapter = feedAdapter('personio', function* (board) {
  const feed = xmlOf(yield { url: board.url }, 'workzag-jobs');
  const { origin, searchParams } = new URL(board.url);
  const declaredLanguage = searchParams.get('language') ?? undefined;
  const entries = childrenNamed(feed, 'position').map((position) => {
    const id = idOf(childText(position, 'id'));
    if (!id) return undefined;
    const url = `${origin}/job/${encodeURIComponent(id)}`;
    const context = { url, declaredLanguage, kind: 'feed', locator: `position[id=${id}]` };
    return feedEntry(postingFragment(postingOf(position), context), board.url);
  });
  return listingOf(entries);
});
