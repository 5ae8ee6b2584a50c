import type { Answer } from 'einmal/client';
import { api } from '../core/api.js';
import { t } from '../core/language.js';
import { useSession } from '../core/session.js';
import { Form } from '../forms/form.js';
import { Check, Text, Typed } from '../forms/inputs.js';
import { list } from '../forms/notations.js';
import { DialogButton } from '../ui/dialog.js';
import { More, Notice } from '../ui/layout.js';

type Hold = Answer<'GET /v1/hold'>;

/** After a restore, numbers may have left the house that the database no longer knows. */
export default function HoldNotice({ hold }: { hold: Hold }) {
  const resume = useSession().may.administer && (
    <DialogButton dialog={<ResumeForm {...hold} />}>{t('Betrieb freigeben', 'Resume work')}</DialogButton>
  );
  return (
    <Notice tone="warning" actions={resume}>
      <strong>{t('Es werden keine Rechnungen ausgestellt.', 'No invoices are being issued.')}</strong>{' '}
      {t(
        'Die Datenbank wurde wiederhergestellt oder umgezogen. Die Verwaltung muss bestätigen, welche Nummern schon vergeben sind.',
        'The database was restored or moved. An admin must confirm which numbers have been given out.',
      )}
    </Notice>
  );
}

interface Values {
  lastNumbers?: string[];
  lostKeys?: string[];
  reason?: string;
  isChecked: boolean;
}

function ResumeForm({ tenantId, lastNumbers: known = [] }: Hold) {
  function send({ lastNumbers, lostKeys, reason }: Values) {
    return api.call('POST /v1/tenants/{id}/resume', {
      path: { id: tenantId },
      body: { lastNumbers: lastNumbers ?? [], lostKeys, reason },
    });
  }
  return (
    <Form<Values>
      values={{ lastNumbers: known }}
      send={send}
      submit={t('Freigeben', 'Resume')}
      done={t('Der Betrieb läuft wieder.', 'Work has resumed.')}
    >
      <p>
        {t(
          'Sehen Sie in Ihren E-Mails oder im Shop nach, welche Nummer je Nummernkreis zuletzt hinausging. Fehlende Nummern bis dahin werden als verloren vermerkt und nie wieder vergeben.',
          'Look in your e-mail or your shop for the last number that went out in each series. Missing numbers up to it are recorded as lost, and never given again.',
        )}
      </p>
      <Typed
        name="lastNumbers"
        notation={list}
        label={t('Zuletzt vergebene Nummern', 'Last numbers given out')}
        hint={
          known.length > 0 && t(`Die Datenbank kennt ${known.join(', ')}.`, `The database knows ${known.join(', ')}.`)
        }
      />
      <More title={t('Grund und verlorene Schlüssel', 'Reason and lost keys')}>
        <Text name="reason" label={t('Grund', 'Reason')} />
        <Typed
          name="lostKeys"
          notation={list}
          label={t('Schlüssel verlorener Verkäufe', 'Keys of lost sales')}
          hint={t('Sie erhalten keine zweite Rechnung.', 'They get no second invoice.')}
        />
      </More>
      <Check
        name="isChecked"
        label={t(
          'Ich habe nachgesehen: Keine spätere Nummer ging hinaus.',
          'I have checked: no later number went out.',
        )}
        required
      />
    </Form>
  );
}
