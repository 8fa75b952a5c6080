package dev.loam.plugins.launch;

import com.google.protobuf.InvalidProtocolBufferException;
import dev.loam.hcl.source.Diagnostic;
import dev.loam.hcl.source.DiagnosticException;
import dev.loam.model.Bytes;
import dev.loam.model.process.LineSplitter;
import dev.loam.model.provider.NoAnswerException;
import dev.loam.model.run.Log;
import dev.loam.plugins.grpc.RpcChannel;
import dev.loam.plugins.grpc.RpcException;
import dev.loam.plugins.protocol.ProtocolCall;
import dev.loam.plugins.protocol.WireSchema;
import dev.loam.plugins.wire.Wire;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The connection to one provider process. It turns what goes wrong there into diagnostics. */
public final class Connection {
  private static final byte[] NOTHING = new byte[0];
  private static final Duration SHUTDOWN_PATIENCE = Duration.ofSeconds(2);

  private final String name;
  private final int protocol;
  private final RpcChannel channel;
  private final @Nullable RunningProvider running;
  private final ProviderSurroundings surroundings;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** {@code running} is null for a provider that somebody else started, and will end. */
  Connection(
      String name,
      int protocol,
      RpcChannel channel,
      @Nullable RunningProvider running,
      ProviderSurroundings surroundings) {
    this.name = name;
    this.protocol = protocol;
    this.channel = channel;
    this.running = running;
    this.surroundings = surroundings;
    if (running != null) {
      // After the handshake a provider's own prints go to this stream, and block once nobody takes
      // them.
      LineSplitter printed = new LineSplitter(running.transcript()::add);
      channel.subscribe(
          "/plugin.GRPCStdio/StreamStdio", NOTHING, message -> print(message, printed));
    }
  }

  private void print(byte[] message, LineSplitter printed) {
    try {
      byte[] data = Wire.Printed.parseFrom(message).getData().toByteArray();
      printed.write(data, 0, data.length);
    } catch (InvalidProtocolBufferException e) {
      surroundings.log().debug(() -> "provider " + name + " sent unreadable output");
    }
  }

  public byte[] call(ProtocolCall method, String subject, byte[] request) {
    String label = announce(method, subject);
    try {
      return channel.call(method.path(protocol), request, label);
    } catch (RpcException e) {
      if (method == ProtocolCall.IDENTITY_SCHEMAS && e.kind() == RpcException.Kind.UNIMPLEMENTED) {
        return NOTHING;
      }
      throw explain(e, label);
    }
  }

  public void stream(
      ProtocolCall method, String subject, byte[] request, Predicate<byte[]> reader) {
    String label = announce(method, subject);
    try {
      channel.stream(method.path(protocol), request, label, reader);
    } catch (RpcException e) {
      throw explain(e, label);
    }
  }

  private String announce(ProtocolCall method, String subject) {
    String label = subject.isEmpty() ? method.title() : method.title() + " " + subject;
    if (surroundings.log().isEnabled(Log.Level.TRACE)) {
      surroundings.log().write(Log.Level.TRACE, "calling " + name + ": " + label);
    }
    return label;
  }

  public WireSchema.Replies askForSchema() {
    byte[] schema = call(ProtocolCall.SCHEMA, "", NOTHING);
    return new WireSchema.Replies(
        Bytes.wrap(schema), Bytes.wrap(call(ProtocolCall.IDENTITY_SCHEMAS, "", NOTHING)));
  }

  /** Asks for the calls in flight to end soon, without waiting for the answer. */
  public void stop() {
    channel.subscribe(ProtocolCall.STOP.path(protocol), NOTHING, _ -> {});
  }

  /** Asks the process to exit, without waiting. It is killed if it takes long. */
  public void close() {
    if (closed.getAndSet(true)) {
      return;
    }
    RunningProvider process = running;
    if (process == null) {
      channel.close();
      return;
    }
    channel.subscribe("/plugin.GRPCController/Shutdown", NOTHING, _ -> {});
    Thread.startVirtualThread(() -> {
      process.end(SHUTDOWN_PATIENCE);
      channel.close();
    });
  }

  private DiagnosticException explain(RpcException failure, String label) {
    String reason = surroundings.secrets().mask(failure.reason());
    return switch (failure.kind()) {
      case UNIMPLEMENTED ->
          new DiagnosticException(
              "The provider " + name + " lacks a feature",
              "It does not support " + label + ". A newer version may.");
      case FAILED ->
          new NoAnswerException(
              Diagnostic.error(
                  "The provider " + name + " failed",
                  "Its " + label + " call ended in an error: " + reason));
      case NOT_SENT ->
          new DiagnosticException(
              "The provider " + name + " is not taking calls",
              label + " was not sent, because " + reason + "." + unreportedDeath());
      case CONNECTION_LOST ->
          new NoAnswerException(
              closed.get()
                  ? Diagnostic.error(
                      "The provider " + name + " was ended in the middle of a call",
                      "It had not answered " + label + ".")
                  : Diagnostic.error(
                      "The provider " + name + " crashed",
                      "It stopped answering (%s). Calls in flight: %s.%s"
                          .formatted(
                              reason,
                              tally(failure.inFlight()),
                              running == null ? "" : running.obituary())));
    };
  }

  /** A provider that died between calls has had no error of its own. */
  private String unreportedDeath() {
    return running != null && !closed.get() && running.diedUnnoticed() ? running.obituary() : "";
  }

  private static String tally(List<String> labels) {
    Map<String, Integer> counts = new TreeMap<>();
    labels.forEach(label -> counts.merge(label, 1, Integer::sum));
    StringJoiner text = new StringJoiner(", ");
    counts.forEach(
        (label, count) -> text.add(count == 1 ? label : label + " (" + count + " calls)"));
    return text.toString();
  }
}
