package dev.loam.run.project;

import static java.util.Objects.requireNonNullElse;

import dev.loam.engine.eval.Upstreams;
import dev.loam.engine.task.Slots;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.model.address.InstanceAddress;
import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import dev.loam.model.state.Snapshot;
import dev.loam.plugins.SharedSchemas;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where one root runs, and what it needs from whoever runs it. */
public interface RootContext {
  Path workingDirectory();

  /** Where the command was typed, before {@code -chdir}. */
  Path originalDirectory();

  Map<String, String> environment();

  Cancellation cancellation();

  Secrets secrets();

  Log log();

  Log providerLog();

  UserStreams user();

  /** A warning that belongs to no plan or apply. */
  void notice(Diagnostic warning);

  /** Gives nothing if nobody answers. */
  Optional<String> ask(String question, String explanation, boolean secret);

  /** Has the resource closed when the run ends, last first. */
  <T extends AutoCloseable> T closeLater(T resource);

  /** From now on a request to stop must go through the cancellation. */
  void stopGracefully();

  /** Has a sudden exit go through {@code guard}, which may hold it up for a moment. */
  void guardExit(Consumer<Runnable> guard);

  /** Null for a root that runs alone. */
  default @Nullable Placing placing() {
    return null;
  }

  default Whereabouts whereabouts() {
    return Whereabouts.AT_HOME;
  }

  default Upstreams upstreams() {
    return Upstreams.NONE;
  }

  default Slots slots(int parallelism) {
    return new Slots(parallelism);
  }

  default SharedSchemas schemas() {
    return new SharedSchemas();
  }

  /** Is told what a {@code terraform_remote_state} found, which is null if there is no state. */
  default void noteRead(InstanceAddress reader, @Nullable Snapshot found) {}

  /** A variable that is set to nothing counts as unset. */
  default @Nullable String variable(String name) {
    return environment().get(name) instanceof String value && !value.isEmpty() ? value : null;
  }

  /** A path that the user gave. */
  default Path resolve(String path) {
    return workingDirectory().resolve(path).normalize();
  }

  default Path dataDirectory() {
    return placing() instanceof Placing placing
        ? placing.dataDirectory()
        : resolve(requireNonNullElse(variable("TF_DATA_DIR"), ".terraform"));
  }

  default @Nullable Path homeDirectory() {
    return variable("HOME") instanceof String home ? Path.of(home) : null;
  }

  /** Where loam keeps what is safe to delete. */
  default @Nullable Path cacheDirectory() {
    if (variable("XDG_CACHE_HOME") instanceof String cache) {
      return resolve(cache).resolve("loam");
    }
    return homeDirectory() instanceof Path home ? home.resolve(".cache/loam") : null;
  }
}
