import { decodeXML } from 'entities';
import { scanMarkup } from './scan.js';

export interface XmlElement {
  /** In lower case, with any prefix. */
  name: string;
  attributes?: Record<string, string>;
  children: XmlElement[];
  text: string;
}

/** The root element, or undefined if an element never ends. No DTD is read and no entity is defined. */
export function parseXml(xml: string): XmlElement | undefined {
  const top: XmlElement = { name: '', children: [], text: '' };
  const ancestors: XmlElement[] = [];
  let current = top;
  let attributes: XmlElement['attributes'];
  scanMarkup(
    xml,
    {
      attribute(name, value) {
        attributes ??= {};
        attributes[name] = decodeXML(value);
      },
      open(name, _tagStart, _contentStart, selfClosing) {
        const element = { name, attributes, children: [], text: '' };
        attributes = undefined;
        current.children.push(element);
        if (selfClosing) return;
        ancestors.push(current);
        current = element;
      },
      close(name) {
        if (name === current.name) current = ancestors.pop() ?? top;
      },
      text(start, end) {
        current.text += decodeXML(xml.slice(start, end));
      },
      cdata(start, end) {
        current.text += xml.slice(start, end);
      },
    },
    true,
  );
  return current === top ? top.children[0] : undefined;
}

export function childrenNamed(parent: XmlElement | undefined, name: string): XmlElement[] {
  return parent?.children.filter((child) => child.name === name) ?? [];
}

export function childNamed(parent: XmlElement | undefined, name: string): XmlElement | undefined {
  return parent?.children.find((child) => child.name === name);
}

export function childText(parent: XmlElement | undefined, name: string): string | undefined {
  return childNamed(parent, name)?.text.trim();
}

/** The children with a name, whatever its prefix. */
export function localChildren(parent: XmlElement, localName: string): XmlElement[] {
  return parent.children.filter(({ name }) => name === localName || name.endsWith(`:${localName}`));
}

const MAX_PLAIN_DEPTH = 8;

/** An element as JSON would have it: its text, or its children by name, as a list where a name repeats. */
export function plainOf({ children, text }: XmlElement, depth = 0): unknown {
  if (children.length === 0 || depth === MAX_PLAIN_DEPTH) return text.trim();
  const values = new Map<string, unknown[]>();
  for (const child of children) {
    if (!values.has(child.name)) values.set(child.name, []);
    values.get(child.name)?.push(plainOf(child, depth + 1));
  }
  return Object.fromEntries([...values].map(([name, list]) => [name, list.length > 1 ? list : list[0]]));
}
