import { isUtf8, transcode } from 'node:buffer';
import { labelToName, legacyHookDecode } from '@exodus/bytes/encoding.js';
import sniffEncoding from 'html-encoding-sniffer';

const CHARSET = /charset\s*=\s*["']?([\w:.-]+)/i;
const XML_ENCODING = /^\s*<\?xml[^>]*encoding\s*=\s*["'](?!utf-16)([\w:.-]+)/i;
const BOM_BYTES = 3;
const DECLARATION_BYTES = 200;

/**
 * Text as a browser decodes it: by its byte order mark, else the Content-Type, else the document's own declaration,
 * with Latin-1 read as windows-1252. Undeclared bytes are UTF-8 if they can be.
 */
export function decodeBody(bytes: Uint8Array, contentType = '', kind: 'html' | 'data' = 'html'): string {
  const isValid = isUtf8(bytes);
  const declared = XML_ENCODING.exec(Buffer.from(bytes.subarray(0, DECLARATION_BYTES)).toString('latin1'))?.[1];
  // A `<meta>` within JSON or XML belongs to some ad's text, and says nothing of the file.
  const encoding = sniffEncoding(kind === 'html' ? bytes : bytes.subarray(0, BOM_BYTES), {
    transportLayerEncodingLabel: CHARSET.exec(contentType)?.[1],
    defaultEncoding: labelToName(declared ?? '') ?? (isValid ? 'UTF-8' : 'windows-1252'),
  });
  // A fifth of TextDecoder's time, but only for valid bytes.
  if (encoding === 'UTF-8' && isValid)
    return transcode(bytes, 'utf8', 'utf16le')
      .toString('utf16le')
      .replace(/^\ufeff/, '');
  return legacyHookDecode(bytes, encoding);
}
