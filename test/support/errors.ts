import { expect } from 'vitest';

/** Asserts that `action` throws a NavError with this code, whose message holds `cause` (text or a pattern). */
export function expectNavError(action, code, cause) {
  expect(action).toThrow(expect.objectContaining({ name: 'NavError', code }));
  expect(action).toThrow(cause);
}
