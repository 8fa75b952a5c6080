package dev.loam.model.event;

/** Receives events, from many threads at once. */
public interface Listener {
  void on(Event event);
}
