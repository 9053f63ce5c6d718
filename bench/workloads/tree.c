/* An AVL tree on malloc: each key of the input is inserted if absent and removed if present. */
#include "workload.h"

#include <stdlib.h>

typedef struct Node {
    struct Node *left, *right;
    int key, height;
} Node;

HEAP_INPUT

static int height(const Node *node)
{
    return node ? node->height : 0;
}

static Node *update_height(Node *node)
{
    int left = height(node->left), right = height(node->right);
    node->height = 1 + (left > right ? left : right);
    return node;
}

static Node *rotate_left(Node *node)
{
    Node *top = node->right;
    node->right = top->left;
    top->left = update_height(node);
    return update_height(top);
}

static Node *rotate_right(Node *node)
{
    Node *top = node->left;
    node->left = top->right;
    top->right = update_height(node);
    return update_height(top);
}

static Node *balance(Node *node)
{
    int lean = height(node->right) - height(node->left);
    if (lean > 1) {
        if (height(node->right->left) > height(node->right->right))
            node->right = rotate_right(node->right);
        return rotate_left(node);
    }
    if (lean < -1) {
        if (height(node->left->right) > height(node->left->left))
            node->left = rotate_left(node->left);
        return rotate_right(node);
    }
    return update_height(node);
}

static Node *toggle(Node *node, int key)
{
    if (!node) {
        node = malloc(sizeof *node);
        if (!node)
            __builtin_trap();
        *node = (Node){.key = key};
    } else if (key < node->key) {
        node->left = toggle(node->left, key);
    } else if (key > node->key) {
        node->right = toggle(node->right, key);
    } else if (node->left && node->right) {
        const Node *successor = node->right;
        while (successor->left)
            successor = successor->left;
        node->key = successor->key;
        node->right = toggle(node->right, node->key);
    } else {
        Node *child = node->left ? node->left : node->right;
        free(node);
        return child;
    }
    return balance(node);
}

static uint32_t digest_and_free(uint32_t digest, Node *node)
{
    if (!node)
        return digest;
    digest = digest_and_free(digest, node->left);
    digest = digest_word(digest, (uint32_t)(node->key * node->height));
    digest = digest_and_free(digest, node->right);
    free(node);
    return digest;
}

uint32_t workload_run(const void *input, uint32_t size)
{
    const uint16_t *keys = input;
    Node *root = NULL;
    for (uint32_t i = 0; i < size / 2; i++)
        root = toggle(root, keys[i] % 1024);
    return digest_and_free(0, root);
}
