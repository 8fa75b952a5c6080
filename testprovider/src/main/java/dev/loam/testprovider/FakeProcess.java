package dev.loam.testprovider;

import dev.loam.plugins.protocol.ProtocolCall;
import io.grpc.MethodDescriptor;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerDomainSocketChannel;
import io.grpc.stub.ServerCalls;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.UnixDomainSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * The fake provider's process: a gRPC server on a Unix socket. Its one argument is the protocol.
 */
public final class FakeProcess {
  private interface Handler {
    void answer(byte[] request, Consumer<byte[]> replies) throws IOException;
  }

  private static final class RawBytes implements MethodDescriptor.Marshaller<byte[]> {
    @Override
    public InputStream stream(byte[] value) {
      return new ByteArrayInputStream(value);
    }

    @Override
    public byte[] parse(InputStream stream) {
      try {
        return stream.readAllBytes();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  private FakeProcess() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    int protocol = Integer.parseInt(arguments[0]);
    Map<String, String> environment = System.getenv();
    FakeProvider provider = new FakeProvider(protocol, environment);
    var service = ServerServiceDefinition.builder("tfplugin" + protocol + ".Provider");
    for (ProtocolCall method : ProtocolCall.values()) {
      if (List.of(environment.getOrDefault("FAKE_LACKS", "").split(",")).contains(method.title())) {
        continue;
      }
      serve(
          service,
          method.path(protocol).substring(1),
          (request, replies) ->
              provider.answer(
                  method, request, reply -> replies.accept(reply.build().toByteArray())));
    }
    var controller = ServerServiceDefinition.builder("plugin.GRPCController");
    serve(controller, "plugin.GRPCController/Shutdown", (_, _) -> Runtime.getRuntime().halt(0));

    Path socket =
        Path.of(
            environment.getOrDefault("PLUGIN_UNIX_SOCKET_DIR", "/tmp"),
            "plugin" + ProcessHandle.current().pid());
    EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    var server =
        NettyServerBuilder.forAddress(UnixDomainSocketAddress.of(socket))
            .channelType(NioServerDomainSocketChannel.class)
            .bossEventLoopGroup(loop)
            .workerEventLoopGroup(loop)
            .maxInboundMessageSize(256 << 20)
            .maxConcurrentCallsPerConnection(
                Integer.parseInt(environment.getOrDefault("FAKE_STREAM_LIMIT", "10000")))
            .addService(service.build())
            .addService(controller.build())
            .build()
            .start();
    System.out.println("1|" + protocol + "|unix|" + socket + "|grpc|");
    server.awaitTermination();
  }

  private static void serve(ServerServiceDefinition.Builder service, String name, Handler handler) {
    var descriptor =
        MethodDescriptor.newBuilder(new RawBytes(), new RawBytes())
            .setType(MethodDescriptor.MethodType.SERVER_STREAMING)
            .setFullMethodName(name)
            .build();
    service.addMethod(
        descriptor,
        ServerCalls.<byte[], byte[]>asyncServerStreamingCall((request, reply) -> {
          try {
            handler.answer(request, reply::onNext);
            reply.onCompleted();
          } catch (IOException | RuntimeException e) {
            reply.onError(Status.UNKNOWN.withDescription(e.toString()).asException());
          }
        }));
  }
}
