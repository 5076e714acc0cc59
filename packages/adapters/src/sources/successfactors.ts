import type { Adapter, Listing, ListingEntry, Steps } from '../adapter.js';
import type { Board } from '../boards.js';
import { type Posting, postingFragment } from '../fragment.js';
import { at } from '../json.js';
import { feedEntry, listingOf, walkPages } from '../listing.js';
import { firstOpenWay } from '../lists/fallback.js';
import { addItems } from '../lists/feeds.js';
import { childrenNamed, childText, type XmlElement } from '../markup/xml.js';
import { xmlOf } from '../responses.js';
import { readPlace } from '../values/places.js';
import { readLine } from '../values/text.js';
import { adUrl, feedAdapter, feedOrPageEntry, idOf } from './ats.js';

function itemEntry(board: Board, link: URL, item: unknown): ListingEntry {
  const place = readLine(at(item, 'g:location'));
  const id = idOf(at(item, 'g:id') ?? /\/(\d+)\/?$/.exec(link.pathname)?.[1]);
  const posting: Posting = {
    title: readLine(at(item, 'title'))?.replace(` (${place})`, ''),
    company: at(item, 'g:employer'),
    description: at(item, 'description'),
    department: at(item, 'g:job_function'),
    locations: [{ text: place }],
    date_posted: at(item, 'pubdate'),
    source_id: id,
  };
  const url = adUrl(board, link.href, link.pathname);
  return feedOrPageEntry(postingFragment(posting, { url, kind: 'feed', locator: `item[id=${id}]` }), board);
}

/** Each tenant names its own facets, so only plain names are believed. */
function legacyPosting(job: XmlElement): Posting {
  const facet = (label: RegExp): string | undefined =>
    childText(
      job.children.find((child) => label.test(childText(child, 'label') ?? '')),
      'value',
    );
  const address = {
    city: facet(/^(?:city|stadt|ort|ville)$/i),
    region: facet(/^(?:state|province|state\/province|kanton|canton|bundesland)$/i),
    country: facet(/^(?:country|land|pays)\b/i),
  };
  // This one may be a town or a work model.
  const text = facet(/^(?:work |job )?location$|^standort$/i);
  const isPlace = !address.city && readPlace({ text }).length > 0;
  return {
    title: childText(job, 'jobtitle'),
    company: facet(/^company$/i),
    description: childText(job, 'job-description'),
    department: childText(job, 'department'),
    locations: [isPlace ? { text, text_country: address.country } : address],
    workplace: text,
  };
}

function* listLegacy(board: Board, company: string): Steps<Listing> {
  const jobs = childrenNamed(xmlOf(yield { url: board.url }, 'job-listing'), 'job');
  const entries = jobs.map((job) => {
    const id = idOf(childText(job, 'reqid'));
    if (!id) return undefined;
    const query = new URLSearchParams({ career_ns: 'job_listing', company, career_job_req_id: id });
    const context = { url: new URL(`/career?${query}`, board.url).href, kind: 'feed', locator: `Job[ReqId=${id}]` };
    return feedEntry(postingFragment(legacyPosting(job), context), board.url);
  });
  return listingOf(entries);
}

export const successfactors: Adapter = feedAdapter('successfactors', (board) => {
  const company = new URL(board.url).searchParams.get('company');
  if (company) return listLegacy(board, company);
  const feeds = new Set([
    board.url,
    ...['/googlefeed.xml', '/sitemal.xml'].map((path) => new URL(path, board.url).href),
  ]);
  return firstOpenWay(
    ...[...feeds].map((url) =>
      walkPages((entries) => addItems(entries, url, (link, item) => itemEntry(board, link, item))),
    ),
  );
});
