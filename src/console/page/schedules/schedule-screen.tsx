import type { Input, Schemas } from 'einmal/client';
import { useState } from 'react';
import { useWatch } from 'react-hook-form';
import { api, reader, unless } from '../core/api.js';
import { t } from '../core/language.js';
import { omit } from '../core/objects.js';
import { fresh, useAnswer } from '../core/queries.js';
import { addressOf, redirect, type Place } from '../core/router.js';
import { useSession } from '../core/session.js';
import { DraftNotice, useDraft } from '../editor/draft.js';
import { Lines } from '../editor/lines.js';
import { Preview } from '../editor/preview.js';
import { Recipient } from '../editor/recipient.js';
import { Terms } from '../editor/terms.js';
import {
  fieldOf,
  goesAbroad,
  lineValuesOf,
  newInvoice,
  newLine,
  requestOf,
  type InvoiceValues,
} from '../editor/values.js';
import { Form } from '../forms/form.js';
import { FieldFault } from '../forms/faults.js';
import { Day, optionsOf, Select, Text } from '../forms/inputs.js';
import { Notice, Screen } from '../ui/layout.js';
import { Loaded } from '../ui/loaded.js';
import { RHYTHMS } from './rhythms.js';

type Schedule = Schemas['Schedule'];
type Body = Input<'PUT /v1/schedules/{name}'>['body'];
type Values = InvoiceValues & { schedule: Pick<Schedule, 'name' | 'every' | 'startsOn' | 'endsOn'> };

export default function ScheduleScreen({ query: { name = '' } }: Place) {
  const stored = useAnswer('GET /v1/schedules/{name}', { path: { name } }, { enabled: !!name });
  const [round, setRound] = useState(0);
  const editor = (schedule?: Schedule) => (
    <Editor key={round} stored={schedule} startOver={() => setRound(round + 1)} />
  );
  return (
    <Screen title={name || t('Neue Serie', 'New schedule')} back={[t('Serien', 'Schedules'), addressOf('schedules')]}>
      {name ? <Loaded query={fresh(stored)}>{editor}</Loaded> : editor()}
    </Screen>
  );
}

function valuesOf({ name, every, startsOn, endsOn, invoice }: Schedule): Values {
  const request = invoice as Schemas['InvoiceInput'];
  const lines = request.lines.map((line) => ({ ...newLine(), ...lineValuesOf(line, goesAbroad(request)) }));
  const recipient = { ...newInvoice().recipient, ...request.recipient };
  return { ...newInvoice(), ...request, recipient, lines, schedule: { name, every, startsOn, endsOn } };
}

const invoiceOf = (request: Schemas['InvoiceInput']) => omit(request, ['schedule', 'idempotencyKey']);

function Editor({ stored, startOver }: { stored?: Schedule; startOver: () => void }) {
  const { today } = useSession();
  const blank = { ...newInvoice(), schedule: { name: '', every: 'month' as const, startsOn: today } };
  const draft = useDraft<Values>(`schedule:${stored?.name ?? ''}`, stored ? valuesOf(stored) : blank);
  const [sentName, setSentName] = useState(stored?.name);

  async function send(values: Values) {
    const { name: typed, ...rhythm } = values.schedule;
    const path = { name: typed.trim() };
    // A PUT would replace another schedule of that name without a word.
    if (path.name !== sentName && (await unless(404, reader.call('GET /v1/schedules/{name}', { path })))) {
      throw new FieldFault(
        'name',
        t('Eine Serie mit diesem Namen gibt es schon.', 'There is already a schedule of this name.'),
      );
    }
    setSentName(path.name);
    return api.call('PUT /v1/schedules/{name}', {
      path,
      body: { ...rhythm, invoice: invoiceOf(requestOf(values)) } as Body,
    });
  }
  function leave() {
    draft.forget();
    redirect(addressOf('schedules'));
  }
  return (
    <div className="editor">
      <Form
        form={draft.form}
        send={send}
        then={leave}
        fieldOf={(path) => (path.startsWith('invoice.') ? fieldOf(path.slice('invoice.'.length)) : `schedule.${path}`)}
        submit={t('Serie speichern', 'Save the schedule')}
        done={t('Die Serie ist gespeichert.', 'The schedule is saved.')}
      >
        <DraftNotice draft={draft} startOver={startOver} />
        <div className="with-preview">
          <div className="stack">
            <Recipient />
            <Lines />
            <Terms>
              {!stored && (
                <Text
                  name="schedule.name"
                  label={t('Name der Serie', 'Name of the schedule')}
                  placeholder={t('Wartung Muster GmbH', 'Maintenance for Example Ltd')}
                  required
                />
              )}
              <Select name="schedule.every" label={t('Rhythmus', 'Rhythm')} options={optionsOf(RHYTHMS)} span={2} />
              <Day name="schedule.startsOn" label={t('Beginn', 'Starts on')} required span={2} />
              <Day name="schedule.endsOn" label={t('Ende', 'Ends on')} placeholder={t('offen', 'never')} span={2} />
              <CatchUpNotice before={stored?.startsOn} />
            </Terms>
          </div>
          <Preview adapt={invoiceOf} />
        </div>
      </Form>
    </div>
  );
}

function CatchUpNotice({ before }: { before?: string }) {
  const startsOn = useWatch({ name: 'schedule.startsOn' }) as unknown;
  const { today } = useSession();
  return (
    typeof startsOn === 'string' &&
    startsOn <= today &&
    startsOn !== before && (
      <Notice tone={startsOn < today ? 'warning' : 'neutral'}>
        {t(
          'Jeder Zeitraum, der schon begonnen hat, wird beim Speichern sofort berechnet.',
          'Each period that has begun is invoiced as soon as you save.',
        )}
      </Notice>
    )
  );
}
