// The whole fragment shader, in an id buffer, of a draw that belongs to one node.
uniform uint nodeOwner;
out uint pixel;

void main() {
    pixel = nodeOwner;
}
