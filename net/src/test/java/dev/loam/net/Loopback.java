package dev.loam.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.loam.model.process.UserStreams;
import dev.loam.model.run.Cancellation;
import dev.loam.model.run.Log;
import dev.loam.model.run.Secrets;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import javax.net.ServerSocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;

/** Servers whose every byte a test decides. */
public final class Loopback implements AutoCloseable {
  public interface Conversation {
    void hold(Socket socket) throws Exception;
  }

  /** The request line and the headers of each request that was read. */
  public final List<String> heard = new CopyOnWriteArrayList<>();

  private final List<ServerSocket> listeners = new ArrayList<>();

  public static Surroundings surroundings(Path folder, String... variables) {
    return surroundings(Surroundings.OnInterrupt.GIVE_UP, folder, variables);
  }

  public static Surroundings surroundings(
      Surroundings.OnInterrupt onInterrupt, Path folder, String... variables) {
    Map<String, String> environment = new HashMap<>();
    for (int i = 0; i < variables.length; i += 2) {
      environment.put(variables[i], variables[i + 1]);
    }
    return new Surroundings(
        folder,
        environment,
        Log.OFF,
        new Secrets(),
        new Cancellation(),
        UserStreams.NOBODY,
        onInterrupt);
  }

  public int serve(Conversation conversation) throws IOException {
    ServerSocket listener =
        ServerSocketFactory.getDefault()
            .createServerSocket(0, 50, InetAddress.getLoopbackAddress());
    listeners.add(listener);
    Thread.startVirtualThread(
        new FutureTask<Void>(() -> {
          while (true) {
            Socket socket = listener.accept();
            Thread.startVirtualThread(
                new FutureTask<Void>(() -> {
                  try (socket) {
                    conversation.hold(socket);
                  }
                  return null;
                }));
          }
        }));
    return listener.getLocalPort();
  }

  /** Answers each request with a status, any further header lines, and no body. */
  public Conversation answering(String status) {
    return socket -> {
      hear(socket);
      say(socket, status + "\r\nContent-Length: 0\r\nConnection: close");
    };
  }

  public String hear(Socket socket) throws IOException {
    String head =
        new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8))
            .lines()
            .takeWhile(line -> !line.isEmpty())
            .collect(Collectors.joining("\n"));
    heard.add(head);
    return head;
  }

  public static void say(Socket socket, String head) throws IOException {
    socket.getOutputStream().write(("HTTP/1.1 " + head + "\r\n\r\n").getBytes(UTF_8));
  }

  public static Conversation secured(HeldCertificate certificate, Conversation inner) {
    SSLContext context =
        new HandshakeCertificates.Builder().heldCertificate(certificate).build().sslContext();
    return socket -> {
      try (SSLSocket secure =
          (SSLSocket) context.getSocketFactory().createSocket(socket, null, true)) {
        inner.hold(secure);
      }
    };
  }

  public static HeldCertificate certificate(String name) {
    return new HeldCertificate.Builder().addSubjectAlternativeName(name).build();
  }

  @Override
  public void close() throws IOException {
    for (ServerSocket listener : listeners) {
      listener.close();
    }
  }
}
