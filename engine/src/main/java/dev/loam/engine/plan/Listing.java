package dev.loam.engine.plan;

import dev.loam.engine.eval.Subject;
import dev.loam.engine.task.Supervisor;
import dev.loam.model.provider.Provider;
import dev.loam.values.Value;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** One call that lists the objects of a type. Nothing is kept of them here. */
record Listing(Subject subject, Value config, boolean withObjects, long limit) {
  /** Gives the number of results. The reader must not call the provider. */
  long run(Supervisor supervisor, Consumer<Provider.Listed> reader) {
    if (limit == 0) {
      return 0;
    }
    AtomicLong count = new AtomicLong();
    subject
        .provider()
        .list(
            subject.type(),
            config.unmarkedDeep(),
            withObjects,
            limit,
            reply -> {
              Provider.Listed result = subject.accept(reply);
              if (!result.identity().isNull()) {
                reader.accept(result);
                count.incrementAndGet();
              }
              return count.get() < limit && !supervisor.isStopping();
            });
    return count.get();
  }
}
