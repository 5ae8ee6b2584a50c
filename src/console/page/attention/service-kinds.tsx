import { day } from '../core/format.js';
import { t } from '../core/language.js';
import { DocumentLink } from '../documents/links.js';
import { Retry, ToSettings } from './remedies.js';
import type { Kinds } from './wording.js';

export const SERVICE_KINDS: Kinds = {
  restoreUnconfirmed: () => ({
    title: t('Die Wiederherstellung ist nicht bestätigt', 'The restore is not confirmed'),
    about: t(
      'Die Verwaltung gibt den Betrieb oben auf dieser Seite wieder frei.',
      'An admin resumes work at the top of this screen.',
    ),
    dismiss: false,
  }),
  requestPossiblyLost: (s: { operationId: string; key: string }) => ({
    title: t('Vielleicht schon berechnet', 'Perhaps invoiced already'),
    about: t(
      `Die Anfrage ${s.key} könnte vor der Wiederherstellung schon eine Rechnung erhalten haben.`,
      `The request ${s.key} may have got an invoice before the restore.`,
    ),
    remedy: <Retry operationId={s.operationId}>{t('Jetzt ausstellen', 'Issue it now')}</Retry>,
    dismiss: t('Überspringen', 'Skip it'),
    consequence: t('Diese Anfrage erhält keine Rechnung mehr.', 'This request will get no invoice.'),
  }),
  mailFailed: (s: { operationId: string; invoiceId: string; to: string; cause: string }) => ({
    title: t(`Die E-Mail an ${s.to} kam nicht an`, `The e-mail to ${s.to} did not arrive`),
    about: (
      <>
        {t('Prüfen Sie die Adresse.', 'Check the address.')}{' '}
        <DocumentLink id={s.invoiceId} number={t('Zum Beleg', 'Open the document')} />
      </>
    ),
    original: s.cause,
    remedy: <Retry operationId={s.operationId} />,
  }),
  mailDelayed: (s: { cause: string }) => ({
    title: t('Der Mailserver nimmt nichts an', 'The mail server takes nothing'),
    about: t(
      'Die E-Mails warten, und gehen hinaus, sobald die Zugangsdaten stimmen.',
      'E-mails are waiting, and go out once the credentials are right.',
    ),
    original: s.cause,
    remedy: <ToSettings section="mail" />,
  }),
  webhookFailed: (s: { host: string; operationId: string; cause: string }) => ({
    title: t(`Ein Webhook an ${s.host} kam nicht an`, `A webhook to ${s.host} did not arrive`),
    about: t(
      'Versuchen Sie es erneut, oder entfernen Sie den Empfänger in den Einstellungen.',
      'Try again, or remove the endpoint in the settings.',
    ),
    original: s.cause,
    remedy: <Retry operationId={s.operationId} />,
  }),
  backupOverdue: ({ lastBackupAt: at }: { lastBackupAt?: string }) => ({
    title: t('Die Datensicherung ist überfällig', 'The backup is overdue'),
    about: `${at ? t(`Die letzte ist vom ${day(at)}.`, `The last is from ${day(at)}.`) : t('Es gibt noch keine.', 'There is none yet.')} ${t('Die Ursache steht im Protokoll des Servers.', "The server's log has the cause.")}`,
  }),
};
