import { expect, test } from 'vitest';
import { problemOfReply, SettingsFault } from '../../dist/src/delivery/mail/smtp-replies.js';
import { greetingName } from '../../dist/src/delivery/mail/smtp.js';

test.each([
  ['3f9c2a71d0b4', 'example.com'],
  ['localhost.localdomain', 'example.com'],
  ['laptop.local', 'example.com'],
  ['192.0.2.7', 'example.com'],
  ['billing.example.org', 'billing.example.org'],
])('a host named %s greets as %s', (hostName, greeting) => {
  expect(greetingName(hostName, 'Beispiel GmbH <rechnung@example.com>')).toBe(greeting);
});

test.each([
  ['settings', 'RCPT TO', '554 5.7.1 <a@example.org>: Relay access denied'],
  ['settings', 'RCPT TO', '550 relay not permitted'],
  ['settings', 'RCPT TO', '550 5.7.54 SMTP; Unable to relay recipient in non-accepted domain'],
  ['settings', 'RCPT TO', '553 5.7.1 <r@example.com>: Sender address rejected: not owned by user shop'],
  ['settings', 'RCPT TO', '550 5.1.0 <r@example.com>: Sender address rejected: User unknown'],
  ['settings', 'RCPT TO', '554 5.7.1 <a@example.org>: Recipient address rejected: Access denied'],
  ['settings', 'RCPT TO', '504 5.5.2 <box>: Helo command rejected: need fully-qualified hostname'],
  ['settings', 'RCPT TO', '530 Must issue a STARTTLS command first'],
  ['settings', 'MAIL FROM', '550 Not allowed'],
  ['settings', 'DATA', '554 5.2.252 SendAsDenied; a@example.com not allowed to send as r@example.com'],
  ['settings', 'DATA', '554 Message rejected: Email address is not verified.'],
  ['settings', 'DATA', '550 5.4.5 Daily user sending limit exceeded.'],
  ['final', 'RCPT TO', '550 5.1.1 <a@example.org>: Recipient address rejected: User unknown in relay recipient table'],
  ['final', 'RCPT TO', '550 <sender@relay.example.org> unknown'],
  ['final', 'RCPT TO', '552 5.2.2 Mailbox full'],
  ['final', 'DATA', '552 5.3.4 Message too big'],
  ['final', 'DATA', '554 5.7.1 Spam message rejected'],
  ['passing', 'RCPT TO', '450 4.2.0 Greylisted'],
  ['passing', 'DATA', '451 4.3.0 Try again later'],
])('%s: %s is answered with %s', (meaning, command, response) => {
  const problem = problemOfReply({ command, response, responseCode: Number.parseInt(response) });
  expect(problem instanceof SettingsFault ? 'settings' : problem.status < 500 ? 'final' : 'passing').toBe(meaning);
});
