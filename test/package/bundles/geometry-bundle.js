export * from 'bitnav/geometry';
