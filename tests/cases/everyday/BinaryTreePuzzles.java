import java.util.*;

class TreeNode {
    int val;
    TreeNode left, right;
    TreeNode(int val) { this.val = val; }
}

class Solution {
    public TreeNode build(Integer... level) {
        TreeNode[] n = Arrays.stream(level).map(v -> v == null ? null : new TreeNode(v)).toArray(TreeNode[]::new);
        for (int i = 1; i < n.length; i++) if (n[i] != null) { if (i % 2 == 1) n[(i - 1) / 2].left = n[i]; else n[(i - 1) / 2].right = n[i]; }
        return n[0];
    }

    public void paths(TreeNode t, int target, Deque<Integer> path, List<List<Integer>> out) {
        if (t == null) return;
        path.addLast(t.val);
        if (t.left == t.right && t.val == target) out.add(new ArrayList<>(path));
        paths(t.left, target - t.val, path, out);
        paths(t.right, target - t.val, path, out);
        path.removeLast();
    }

    public int depth(TreeNode t) { return 1 + Math.max(depth(t.left), depth(t.right)); }
}

public class BinaryTreePuzzles {
    public static void main(String[] args) {
        Solution s = new Solution();
        TreeNode root = s.build(5, 4, 8, 11, null, 9, 4, 7, 2);
        List<List<Integer>> out = new ArrayList<>();
        s.paths(root, 22, new ArrayDeque<>(), out);
        System.out.println(out);
        try { s.depth(root); } catch (NullPointerException e) { System.out.println(e.getMessage()); }
    }
}
