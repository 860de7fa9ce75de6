uniform vec3 color = vec3(0);

void mainImage(out vec4 result, in vec2 at) { result = vec4(color.bgr, 1); }
