import * as validator from 'class-validator';
import { expect, test } from 'vitest';
import { Field, planAllDtos, planOf } from '../../dist/src/http/input/field.js';
import { tryRead } from '../../dist/src/http/input/input.js';
import { list } from '../../dist/src/http/input/nested-forms.js';
import { flag, text } from '../../dist/src/http/input/text-forms.js';

const { IsEmail, IsOptional, MaxLength, ValidateIf } = validator;

function dtoOf(fields) {
  class Example {}
  for (const [name, decorators] of Object.entries(fields)) {
    for (const decorate of decorators) decorate(Example.prototype, name);
  }
  return Example;
}

const faultsOf = (dto, value) => tryRead(dto, value, 'UTC').faults.map(({ path, message }) => `${path}: ${message}`);

test('@ValidateIf judges the cleaned object, also by a later field', () => {
  const dto = dtoOf({
    to: [Field(text), ValidateIf(({ send }) => send), IsEmail()],
    copy: [Field(text), ValidateIf(({ send }) => send), IsOptional(), IsEmail()],
    send: [Field(flag)],
  });
  expect(faultsOf(dto, { send: 'false' })).toEqual([]);
  expect(faultsOf(dto, { send: 'false', to: 'nobody', copy: 'nobody' })).toEqual([]);
  expect(faultsOf(dto, { send: 'true' })).toEqual(['to: Is required.']);
  expect(faultsOf(dto, { send: true, to: 'a@example.com', copy: 'nobody' })).toEqual(['copy: Must be an email.']);
  expect(JSON.stringify(tryRead(dto, { send: true, to: ' a@example.com' }).value)).toBe(
    '{"to":"a@example.com","send":true}',
  );
});

test('{each: true} judges the entries, and a length counts characters', () => {
  const dto = dtoOf({ tags: [Field(list(text, 9)), MaxLength(2, { each: true })] });
  expect(faultsOf(dto, { tags: ['ab', '😀😀', 'c'] })).toEqual([]);
  expect(faultsOf(dto, { tags: ['ab', 'abc'] })).toEqual(['tags[1]: Must be shorter than or equal to 2 characters.']);
});

test.each([
  ['without @Field', [MaxLength(2)]],
  ['groups', [Field(text), MaxLength(2, { groups: ['new'] })]],
  ['validateIf', [Field(text), MaxLength(2, { validateIf: () => false })]],
  ['not constant', [Field(text), MaxLength(2, { message: () => 'Long.' })]],
  ['each', [Field(text), MaxLength(2, { each: true })]],
  ['nestedValidation', [Field(text), validator.ValidateNested()]],
  ['isDefined', [Field(text), IsOptional(), validator.IsDefined()]],
])('a decorator that it would misread stops the start: %s', (cause, decorators) => {
  expect(() => planOf(dtoOf({ other: [Field(text)], name: decorators }))).toThrow(cause);
  expect(planAllDtos).toThrow('Example.name');
});
