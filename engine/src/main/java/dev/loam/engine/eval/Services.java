package dev.loam.engine.eval;

import dev.loam.engine.task.Slots;
import dev.loam.model.event.Listener;
import dev.loam.model.provider.Providers;
import dev.loam.model.provider.Provisioners;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * Everything outside the engine that a run uses.
 *
 * @param pipelined whether an apply waits only for the instances that are read
 * @param originalDirectory where the command was typed, before {@code -chdir}
 */
public record Services(
    Providers providers,
    Provisioners provisioners,
    Listener listener,
    Cancellation cancellation,
    Secrets secrets,
    Log log,
    Slots slots,
    boolean pipelined,
    String workspace,
    Path workingDirectory,
    Path originalDirectory,
    @Nullable Path homeDirectory,
    StandIns standIns,
    Upstreams upstreams) {}
