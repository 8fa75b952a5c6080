package dev.loam.testprovider;

import dev.loam.plugins.protocol.ProtocolCall;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The fake provider's process. Its one argument is the protocol. */
public final class FakeProcess {
  private FakeProcess() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    int protocol = Integer.parseInt(arguments[0]);
    Map<String, String> environment = System.getenv();
    FakeProvider provider = new FakeProvider(protocol, environment);
    ProviderServer server = new ProviderServer(protocol);
    for (ProtocolCall method : ProtocolCall.values()) {
      if (!List.of(environment.getOrDefault("FAKE_LACKS", "").split(","))
          .contains(method.title())) {
        server.serve(method, (request, replies) -> provider.answer(method, request, replies));
      }
    }
    Path socket =
        Path.of(
            environment.getOrDefault("PLUGIN_UNIX_SOCKET_DIR", "/tmp"),
            "plugin" + ProcessHandle.current().pid());
    var running =
        server.start(
            socket,
            Integer.parseInt(environment.getOrDefault("FAKE_STREAM_LIMIT", "10000")),
            () -> Runtime.getRuntime().halt(0));
    System.out.println("1|" + protocol + "|unix|" + socket + "|grpc|");
    running.awaitTermination();
  }
}
