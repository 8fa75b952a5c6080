package dev.loam.workers.job;

import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Gathers what is printed to two streams, in order, until it is taken. */
public final class OutputCollector {
  private List<Telling> items = new ArrayList<>();

  public OutputStream stream(boolean error) {
    return new OutputStream() {
      @Override
      public void write(int next) {
        write(new byte[] {(byte) next}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int length) {
        add(new Telling.Printed(error, Arrays.copyOfRange(bytes, offset, offset + length)));
      }
    };
  }

  private synchronized void add(Telling item) {
    items.add(item);
  }

  public synchronized List<Telling> take() {
    List<Telling> taken = items;
    items = new ArrayList<>();
    return taken;
  }
}
