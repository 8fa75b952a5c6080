package dev.loam.plugins;

import dev.loam.hcl.source.DiagnosticException;
import dev.loam.plugins.protocol.WireSchema;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** The schemas that one run has loaded, so that roots with the same provider hold one copy. */
public final class SharedSchemas {
  private final Map<String, BackgroundWork<WireSchema>> loads = new ConcurrentHashMap<>();

  /**
   * Where another root's load fails, as its provider may for reasons of its own, this one's is
   * tried.
   */
  WireSchema get(String key, Supplier<WireSchema> load) {
    BackgroundWork<WireSchema> first = loads.get(key);
    if (first != null) {
      try {
        return first.get();
      } catch (DiagnosticException e) {
        loads.remove(key, first);
      }
    }
    return loads.computeIfAbsent(key, _ -> new BackgroundWork<>(load)).get();
  }
}
