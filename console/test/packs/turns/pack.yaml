clocks: [Turn]
effects:
  Weak: {clock: Turn, duration: 3}
