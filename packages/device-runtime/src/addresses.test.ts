import { expect, it } from 'vitest';
import { addressFilter } from './addresses.js';

const SPECIAL =
  '0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.1 169.254.1.1 172.31.0.1 192.168.1.1 198.18.0.1 224.0.0.1 255.255.255.255';
const SPECIAL_V6 = ':: ::1 ::7f00:1 ::ffff:10.0.0.1 64:ff9b::a00:1 2002:a00:1:: fc00::1 fe80::1 fec0::1 ff02::1';

it.each(`${SPECIAL} ${SPECIAL_V6}`.split(' '))('refuses %s unless private addresses are allowed', (address) => {
  expect([addressFilter(false)(address), addressFilter(true)(address)]).toEqual([false, true]);
});

it.each(['172.32.0.1', '11.0.0.1', '::ffff:11.0.0.1', '2a00::1'])('allows %s', (address) => {
  expect(addressFilter(false)(address)).toBe(true);
});

it('allows just the ranges that are named', () => {
  const isAllowed = addressFilter(['10.0.0.0/24', '::1']);
  expect(['10.0.0.9', '10.0.1.9', '::1', '127.0.0.1'].map(isAllowed)).toEqual([true, false, true, false]);
  expect(() => addressFilter(['intranet'])).toThrow('intranet is no IP address or CIDR range');
});
