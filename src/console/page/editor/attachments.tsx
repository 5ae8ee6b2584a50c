import type { Schemas } from 'einmal/client';
import { X } from 'lucide-react';
import { t } from '../core/language.js';
import { useField } from '../forms/field.js';
import { Button } from '../ui/button.js';
import { dataUrlOf, FileButton } from '../ui/file-button.js';

type Attachment = Schemas['AttachmentInput'];

/** Those that XRechnung allows. A browser's own guess at the type depends on what is installed. */
const MEDIA_TYPES: Record<string, string> = {
  pdf: 'application/pdf',
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  csv: 'text/csv',
  xlsx: 'application/vnd.openxmlformats-officedocument.spreadsheetml.sheet',
  ods: 'application/vnd.oasis.opendocument.spreadsheet',
};

async function attachmentOf(file: File): Promise<Attachment> {
  const mediaType = MEDIA_TYPES[file.name.split('.').at(-1)!.toLowerCase()] ?? file.type;
  return { fileName: file.name, mediaType, content: (await dataUrlOf(file)).replace(/^[^,]*,/, '') } as Attachment;
}

export function Attachments() {
  const { value, setValue, control, note } = useField({ name: 'attachments', label: '' });
  const attachments = (value ?? []) as Attachment[];
  return (
    <div className="field">
      <div className="row">
        {attachments.map((attachment, index) => (
          <Button
            key={index}
            icon={X}
            label={t(`${attachment.fileName} entfernen`, `Remove ${attachment.fileName}`)}
            onClick={() => setValue(attachments.toSpliced(index, 1))}
          >
            {attachment.fileName}
          </Button>
        ))}
        <FileButton
          name={control.name}
          aria-describedby={control['aria-describedby']}
          accept={Object.keys(MEDIA_TYPES)
            .map((ending) => `.${ending}`)
            .join()}
          mostMiB={10}
          take={async (files) => setValue([...attachments, ...(await Promise.all(files.map(attachmentOf)))])}
          multiple
        >
          {t('Anlage hinzufügen', 'Attach a file')}
        </FileButton>
      </div>
      {note}
    </div>
  );
}
