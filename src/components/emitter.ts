import mittImport, { type Emitter, type EventType } from 'mitt';

/** mitt itself. Under NodeNext its types say that the default export is not callable; it is. */
export const createEmitter = mittImport as unknown as <Events extends Record<EventType, unknown>>() => Emitter<Events>;
