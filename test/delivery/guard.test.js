import { describe, expect, test } from 'vitest';
import { readSmtpUrl } from '../../dist/src/delivery/mail/smtp-url.js';
import { isPlainlyPrivate, isPublicAddress, publicLookup } from '../../dist/src/delivery/private-addresses.js';

// Pure functions only: nothing in this file opens a socket or asks DNS.

const PRIVATE = `0.0.0.0 0.1.2.3 10.0.0.1 100.64.0.1 127.0.0.1 127.255.0.9 169.254.0.1 172.16.0.1 172.31.255.255
  192.0.0.8 192.168.1.1 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:127.0.0.1 ::ffff:a00:1
  64:ff9b::a00:1 2001::1 2002:a00:1:: fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1 nonsense`.split(/\s+/);
const PUBLIC = ['11.0.0.1', '100.128.0.1', '172.15.255.255', '172.32.0.1', '::ffff:11.0.0.1', '2a01::1'];

test.each(PRIVATE)('%s is not public', (address) => expect(isPublicAddress(address)).toBe(false));
test.each(PUBLIC)('%s is public', (address) => expect(isPublicAddress(address)).toBe(true));

test('without DNS, only addresses and localhost are judged', () => {
  const hosts = ['localhost', 'db.localhost.', '::1', 'notlocalhost', 'localhost.example.com', '11.0.0.1'];
  expect(hosts.filter(isPlainlyPrivate)).toEqual(['localhost', 'db.localhost.', '::1']);
});

describe('the look-up that sockets use', () => {
  const entries = (addresses) => addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));
  function lookUp(addresses, options = { all: true }) {
    const lookup = publicLookup((_, { all }, done) => done(null, entries(all ? addresses : addresses.slice(0, 1))));
    return new Promise((resolve) => lookup('shop.example', options, (...answer) => resolve(answer)));
  }

  test('hands on exactly the addresses that it judged', async () => {
    expect(await lookUp(['11.0.0.1', '2a01::1'])).toEqual([null, entries(['11.0.0.1', '2a01::1'])]);
    expect(await lookUp(['11.0.0.1', '2a01::1'], {})).toEqual([null, '11.0.0.1', 4]);
  });

  test.each([{ all: true }, {}])('refuses a name if any of its addresses is private (%o)', async (options) => {
    expect(await lookUp(['11.0.0.1', '10.0.0.1'], options)).toMatchObject([{ code: 'PRIVATE_TARGET' }, []]);
  });
});

describe('an SMTP URL', () => {
  test.each([
    ['smtp://Mail.Example.com', { host: 'mail.example.com', port: 587, secure: false, auth: undefined }],
    ['SMTPS://mail.example.com/', { port: 465, secure: true, rejectUnauthorized: true }],
    ['smtp://mail.example.com:465', { secure: true }],
    [
      'smtp://a@example.com:p@ss:%2F@[2a01::1]:21',
      { host: '2a01::1', port: 21, auth: { user: 'a@example.com', pass: 'p@ss:/' } },
    ],
    ['smtp://0x7F.1:25?ignoreTLS=true', { host: '127.0.0.1', ignoreTLS: true }],
    [
      'smtps://münchen.example?tls.rejectUnauthorized=false',
      { host: 'xn--mnchen-3ya.example', rejectUnauthorized: false },
    ],
  ])('%s is read', (url, server) => expect(readSmtpUrl(url)).toMatchObject(server));

  test.each([
    ...['sendmail=true', 'path=x', 'proxy=x', 'host=x', 'service=x', 'tls.path=x', 'ignoreTLS=1'].map(
      (query) => `smtp://user:hunter2@mail.example.com?${query}`,
    ),
    'smtp://user:hunter2/x@mail.example.com',
    'smtp://user:12#hunter2@mail.example.com',
    'smtp://user:12?hunter2@mail.example.com',
    'smtp://user:hunter2%@mail.example.com',
    'smtp://user:12\\hunter2@mail.example.com',
    'smtp://',
  ])('%s is refused, and not quoted', (url) => {
    expect(() => readSmtpUrl(url)).toThrow(/^email\.smtpUrl: (?!.*hunter2)/);
  });
});
