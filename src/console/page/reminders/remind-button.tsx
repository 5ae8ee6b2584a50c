import { api, save } from '../core/api.js';
import { t } from '../core/language.js';
import { useSession } from '../core/session.js';
import { Confirm } from '../forms/confirm.js';

export function reminderName(level: number): string {
  if (level === 1) return t('Zahlungserinnerung', 'Payment reminder');
  return level === 2 ? t('Mahnung', 'Overdue notice') : t(`${level - 1}. Mahnung`, `Overdue notice ${level - 1}`);
}

interface Props {
  invoiceId: string;
  number: string;
  email?: string;
  level: number;
}

/** Writes the next reminder and gets it on its way: by mail if that can be done, or else as a PDF to post. */
export function RemindButton({ invoiceId, number, email, level }: Props) {
  const { sendsMail, mailsAutomatically } = useSession();
  const isMailed = sendsMail && email;
  async function remind(idempotencyKey: string) {
    const { id } = await api.call('POST /v1/invoices/{id}/reminders', {
      path: { id: invoiceId },
      body: { idempotencyKey },
    });
    if (!isMailed) return save(api.download('GET /v1/reminders/{id}/pdf', { path: { id } }));
    if (!mailsAutomatically)
      await api.call('POST /v1/reminders/{id}/send', {
        path: { id },
        body: { idempotencyKey: `${idempotencyKey}-mail` },
      });
  }
  return (
    <Confirm
      title={`${reminderName(level)}: ${number}`}
      effect={
        isMailed
          ? t(`Das Schreiben geht per E-Mail an ${email}.`, `The letter is mailed to ${email}.`)
          : t(
              'Sie erhalten das Schreiben als PDF und verschicken es selbst.',
              'You get the letter as a PDF, to send yourself.',
            )
      }
      run={remind}
      danger={false}
      done={t('Das Schreiben ist erstellt.', 'The letter is written.')}
    >
      {t('Mahnen', 'Remind')}
    </Confirm>
  );
}
