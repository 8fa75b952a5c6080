package dev.loam.cloud;

import dev.loam.net.Urls;
import dev.loam.net.http.HttpReply;
import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;

/** An element of a service's answer. One that is absent reads as empty. */
public record Xml(String name, String text, List<Xml> children) {
  public static final Xml EMPTY = new Xml("", "", List.of());

  public static Xml of(HttpReply reply) throws IOException {
    XMLInputFactory factory = XMLInputFactory.newDefaultFactory();
    factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
    try {
      // Azure starts its answers with a byte order mark.
      XMLStreamReader in =
          factory.createXMLStreamReader(
              new StringReader(reply.text().replaceFirst("^\uFEFF?\\s*", "")));
      in.nextTag();
      return read(in);
    } catch (XMLStreamException e) {
      throw new IOException(
          "the answer from " + Urls.display(reply.url()) + " is not valid XML", e);
    }
  }

  private static Xml read(XMLStreamReader in) throws XMLStreamException {
    String name = in.getLocalName();
    StringBuilder text = new StringBuilder();
    List<Xml> children = new ArrayList<>();
    while (in.next() != XMLStreamConstants.END_ELEMENT) {
      if (in.isStartElement()) {
        children.add(read(in));
      } else if (in.isCharacters()) {
        text.append(in.getText());
      }
    }
    return new Xml(name, text.toString(), children);
  }

  public List<Xml> all(String child) {
    return children.stream().filter(each -> each.name.equals(child)).toList();
  }

  public Xml get(String child) {
    return children.stream().filter(each -> each.name.equals(child)).findFirst().orElse(EMPTY);
  }

  public String text(String child) {
    return get(child).text;
  }
}
