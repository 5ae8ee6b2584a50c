import { Field } from '../http/input/field.js';
import { flag } from '../http/input/text-forms.js';

export class ReminderSettingsDto {
  @Field(flag, { default: false, description: 'Send the reminders that are due.' }) automatic?: boolean;
}
