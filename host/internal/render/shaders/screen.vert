#include <post.vert>
