import { useMutation } from '@tanstack/react-query';
import { api } from '../core/api.js';
import { decimal } from '../core/format.js';
import { t } from '../core/language.js';
import { FileButton } from '../ui/file-button.js';
import { Notice } from '../ui/layout.js';
import { Explained, Original } from '../ui/loaded.js';
import { explain } from '../words/explain.js';

async function importOne(file: File) {
  try {
    return { file, answer: await api.call('POST /v1/bank-statements', { body: file }) };
  } catch (error) {
    return { file, error };
  }
}

/** One after another, since statements may overlap. A file that fails does not hold up the rest. */
async function importAll(files: File[]) {
  const outcomes = [];
  for (const file of files) outcomes.push(await importOne(file));
  return outcomes;
}

export function useImport() {
  const { mutate, isPending, data = [] } = useMutation({ mutationFn: importAll });
  const button = (
    <FileButton look="primary" take={mutate} busy={isPending} mostMiB={32} multiple>
      {t('Kontoauszug einlesen', 'Import a statement')}
    </FileButton>
  );
  const outcome = data.map(({ file, answer, error }, index) => (
    <Notice key={index} tone={!answer ? 'bad' : answer.warnings.length > 0 ? 'warning' : 'good'}>
      <strong>{file.name}: </strong>
      {!answer && <Explained {...explain(error)} />}
      {answer && (
        <span role="status">
          {t(
            `${decimal(answer.imported)} von ${decimal(answer.transactions)} Umsätzen neu, ${decimal(answer.matched)} zugeordnet.`,
            `${decimal(answer.imported)} of ${decimal(answer.transactions)} transactions new, ${decimal(answer.matched)} matched.`,
          )}
        </span>
      )}
      {answer?.warnings.map(({ detail }) => (
        <div key={detail}>
          {t(
            'Die Umsätze ergeben nicht den Saldo. Die Datei ist vielleicht unvollständig.',
            'The transactions do not add up to the balance. The file may be incomplete.',
          )}
          <Original>{detail}</Original>
        </div>
      ))}
    </Notice>
  ));
  return { button, outcome };
}
