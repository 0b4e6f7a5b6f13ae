// Checks for public entries. Each takes the argument's name as the caller would write it.
import { NavError } from './errors.js';
import type { Point } from './point.js';

/** The largest coordinate, length or speed. Its square still fits a float32, and whole numbers stay exact. */
export const MAX_MAGNITUDE = 1e15;

/** A short, safe rendering of any value, for a message. */
export function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.length > 40 ? `${value.slice(0, 40)}…` : value);
  if (typeof value === 'function') return 'a function';
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value !== 'object' || value === null) return String(value);
  return Array.isArray(value) ? `an array of ${value.length}` : 'an object';
}

/** Throws `INVALID_ARGUMENT`, worded as "`name` is `value`; it must be `wanted`." */
export function refuse(name: string, value: unknown, wanted: string): never {
  throw new NavError('INVALID_ARGUMENT', `${name} is ${show(value)}; it must be ${wanted}.`);
}

export function isCoordinate(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_MAGNITUDE;
}

export function checkFinite(value: unknown, name: string): asserts value is number {
  if (!isCoordinate(value)) refuse(name, value, 'a finite number within ±1e15');
}

export function checkNonNegative(value: unknown, name: string): asserts value is number {
  if (!isCoordinate(value) || value < 0) refuse(name, value, 'a number from 0 to 1e15');
}

export function checkPositive(value: unknown, name: string): asserts value is number {
  if (!isCoordinate(value) || value <= 0) refuse(name, value, 'a number above 0, up to 1e15');
}

export function checkInteger(value: unknown, name: string, min: number, max: number): asserts value is number {
  if (!Number.isInteger(value) || (value as number) < min || (value as number) > max) {
    refuse(name, value, `a whole number from ${min} to ${max}`);
  }
}

export function checkBoolean(value: unknown, name: string): asserts value is boolean {
  if (typeof value !== 'boolean') refuse(name, value, 'true or false');
}

export function checkObject(value: unknown, name: string): asserts value is object {
  if (typeof value !== 'object' || value === null) refuse(name, value, 'an object');
}

export function checkArray(value: unknown, name: string): asserts value is readonly unknown[] {
  if (!Array.isArray(value)) refuse(name, value, 'an array');
}

export function checkPoint(value: unknown, name: string): asserts value is Point {
  if (typeof value !== 'object' || value === null) refuse(name, value, 'a point { x, y }');
  const { x, y, z } = value as Point;
  if (isCoordinate(x) && isCoordinate(y) && (z === undefined || isCoordinate(z))) return;
  checkFinite(x, `${name}.x`);
  checkFinite(y, `${name}.y`);
  checkFinite(z, `${name}.z`);
}
