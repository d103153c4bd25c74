// The pages in public/, as the site's search index holds them.
export const pages = [
  ["/code/python.html", "Python", "A programming language with a large standard library"],
  ["/code/python-packages.html", "Python packages", "Install a library for your programming project"],
  ["/wildlife/ball-python.html", "Ball python", "A small snake that hunts in the forest at night"],
  ["/wildlife/tree-python.html", "Green tree python", "A snake that lives high in the tropical forest"],
  ["/code/java.html", "Java basics", "A programming language that runs on a virtual machine"],
  ["/code/java-streams.html", "Java streams", "A library for programming with sequences"],
  ["/wildlife/java-snakes.html", "Wildlife of Java", "Every snake and bird of the island's tropical forest"],
].map(([url, title, text], id) => ({ id, url, title, text }));
