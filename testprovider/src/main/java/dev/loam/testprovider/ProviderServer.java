package dev.loam.testprovider;

import com.google.protobuf.MessageLite;
import dev.loam.plugins.protocol.ProtocolCall;
import io.grpc.MethodDescriptor;
import io.grpc.Server;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.ChannelOption;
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
import java.util.function.Consumer;

/** The gRPC side of a provider, on a Unix socket. */
final class ProviderServer {
  interface Handler {
    void answer(byte[] request, Consumer<MessageLite.Builder> replies) throws IOException;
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

  private final int protocol;
  private final ServerServiceDefinition.Builder calls;

  ProviderServer(int protocol) {
    this.protocol = protocol;
    calls = ServerServiceDefinition.builder("tfplugin" + protocol + ".Provider");
  }

  void serve(ProtocolCall method, Handler handler) {
    serve(calls, method.path(protocol).substring(1), handler);
  }

  Server start(Path socket, int streamLimit, Runnable shutdown) throws IOException {
    var controller = ServerServiceDefinition.builder("plugin.GRPCController");
    serve(controller, "plugin.GRPCController/Shutdown", (_, _) -> shutdown.run());
    EventLoopGroup loop = new MultiThreadIoEventLoopGroup(1, NioIoHandler.newFactory());
    return NettyServerBuilder.forAddress(UnixDomainSocketAddress.of(socket))
        .channelType(NioServerDomainSocketChannel.class)
        // A Unix socket has no such option, and each connection would bring a warning.
        .withChildOption(ChannelOption.SO_KEEPALIVE, null)
        .bossEventLoopGroup(loop)
        .workerEventLoopGroup(loop)
        .maxInboundMessageSize(256 << 20)
        .maxConcurrentCallsPerConnection(streamLimit)
        .addService(calls.build())
        .addService(controller.build())
        .build()
        .start();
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
            handler.answer(request, each -> reply.onNext(each.build().toByteArray()));
            reply.onCompleted();
          } catch (IOException | RuntimeException e) {
            reply.onError(Status.UNKNOWN.withDescription(e.toString()).asException());
          }
        }));
  }
}
