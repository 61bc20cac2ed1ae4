import { expect, test } from 'vitest';
import { AllowList, isLoopback } from '../../../src/server/allow-list';

const entry = (address) => `http://${address.includes(':') ? `[${address}]` : address}:8080`;

function verdict(address, listed = [], url = 'http://a.test:8080') {
  try {
    new AllowList(listed).checkAddress(new URL(url), address);
    return 'allowed';
  } catch (error) {
    return error.kind;
  }
}

test.each(['93.184.216.34', '2606:2800:220:1::1', '::ffff:93.184.216.34'])('%s is public', (address) => {
  expect(verdict(address)).toBe('allowed');
});

test.each(['127.0.0.1', '127.9.9.9', '10.0.0.5', '172.16.0.1', '192.168.1.1', '100.64.0.1', '::1', 'fd00::1'])(
  '%s needs an entry with its own address and port',
  (address) => {
    expect(verdict(address, ['http://a.test:8080', entry(address).replace('8080', '8081')])).toBe('privateAddress');
    expect(verdict(address, [entry(address)])).toBe('allowed');
  }
);

test.each([
  '169.254.1.1',
  '::ffff:169.254.1.1',
  'fe80::1',
  'fec0::1',
  '0.0.0.0',
  '::',
  '224.0.0.1',
  '255.255.255.255',
  '::7f00:1',
  '64:ff9b::7f00:1',
  '2002:7f00:1::'
])('%s is refused even when listed', (address) => {
  expect(verdict(address, [entry(address)])).toBe('forbiddenAddress');
});

test('an IPv4 address in IPv6 form is judged as IPv4', () => {
  expect(verdict('::ffff:10.0.0.5')).toBe('privateAddress');
  expect(verdict('::ffff:10.0.0.5', [entry('10.0.0.5')])).toBe('allowed');
});

test('localhost is its own entry for loopback, and for nothing else', () => {
  expect(['::1', '127.0.0.1', '10.0.0.5'].map((address) => verdict(address, [], 'http://localhost:8080'))).toEqual([
    'allowed',
    'allowed',
    'privateAddress'
  ]);
});

test('only localhost and loopback addresses count as loopback', () => {
  const hosts = ['localhost', '127.0.0.2', '::1', '0.0.0.0', '::', '', '10.0.0.5', 'localhost.test'];
  expect(hosts.filter(isLoopback)).toEqual(['localhost', '127.0.0.2', '::1']);
});
