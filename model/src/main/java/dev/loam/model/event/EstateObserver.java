package dev.loam.model.event;

/** Is told of the work on an estate's roots, of which many run at once. */
public interface EstateObserver {
  /** All that one piece of work on one root tells. Closing it ends that work. */
  interface OfRoot extends RunObserver, AutoCloseable {
    @Override
    void close();
  }

  enum Activity {
    PLANNING,
    CHECKING,
    /** Deleting what must go before upstream roots change. */
    CLEARING,
    APPLYING,
    /** Deleting what had to stay until its readers had moved off it. */
    FINISHING
  }

  OfRoot begin(String root, Activity activity);
}
