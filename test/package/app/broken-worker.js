self.addEventListener('message', () => {
  throw new Error('This worker is broken on purpose.');
});
