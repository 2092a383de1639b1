#ifdef OWNERS
flat in uint owner;
out uint pixel;
#endif

// A shadow map holds only depth.
void main() {
#ifdef OWNERS
    pixel = owner;
#endif
}
